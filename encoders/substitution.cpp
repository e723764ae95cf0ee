#include "encoders/substitution.hpp"

#include <algorithm>
#include <utility>

namespace insanity {
namespace {

using sat::Lit;

class Translator : public sat::ClauseSink {
 public:
  Translator(const Substitution& substitution, ClauseSink& target)
      : substitution_(substitution), target_(target) {}

 private:
  void take(std::span<const Lit> clause) override {
    const std::size_t primaries = substitution_.images.size();
    const auto renumbered = [&](std::size_t auxiliary) {
      return auxiliary - primaries + substitution_.variable_count;
    };
    target_.add_variables(renumbered(variable_count()) - target_.variable_count());
    clause_.clear();
    for (const Lit lit : clause) {
      Lit image = lit.variable() <= primaries
                      ? substitution_.images[lit.variable() - 1]
                      : Lit(static_cast<std::int32_t>(renumbered(lit.variable())));
      if (lit.negated()) image = ~image;
      if (image == Substitution::truth || std::ranges::find(clause_, ~image) != clause_.end())
        return;
      clause_.push_back(image);
    }
    target_.add(clause_);
  }

  const Substitution& substitution_;
  ClauseSink& target_;
  std::vector<Lit> clause_;
};

class SubstitutedEncoder : public Encoder {
 public:
  SubstitutedEncoder(std::unique_ptr<Encoder> encoder, Substitution substitution)
      : encoder_(std::move(encoder)), substitution_(std::move(substitution)) {}

  [[nodiscard]] std::size_t primary_variables() const override {
    return substitution_.variable_count;
  }
  [[nodiscard]] std::vector<std::string> comments() const override { return {}; }
  void add_parities(sat::ClauseSink& /*sink*/) const override {}

  void add_clauses(sat::ClauseSink& sink) const override {
    sink.add({Substitution::truth});
    Translator translator(substitution_, sink);
    encoder_->write_to(translator);
  }

  [[nodiscard]] Tower read_tower(const sat::Model& model) const override {
    sat::Model whole(substitution_.images.size());
    for (std::uint32_t variable = 1; variable <= substitution_.images.size(); ++variable) {
      if (model.holds(substitution_.images[variable - 1])) whole.set_true(variable);
    }
    return encoder_->read_tower(whole);
  }

 private:
  std::unique_ptr<Encoder> encoder_;
  Substitution substitution_;
};

}  // namespace

std::unique_ptr<Encoder> substitute(std::unique_ptr<Encoder> encoder, Substitution substitution) {
  return std::make_unique<SubstitutedEncoder>(std::move(encoder), std::move(substitution));
}

}  // namespace insanity
