#include <algorithm>
#include <array>
#include <deque>

#include "insanity/proof.hpp"
#include "proof/check/checker.hpp"
#include "proof/vipr/translator.hpp"
#include "support/decompressed.hpp"
#include "support/parallel.hpp"

namespace insanity {

struct ProofChecker::State {
  State(const Puzzle& checked, bool translate)
      : puzzle(checked),
        translator(translate ? std::make_unique<vipr::Translator>(puzzle) : nullptr),
        checker(puzzle, translator ? *translator : nobody) {}

  const Puzzle& puzzle;
  proof::Observer nobody;
  std::unique_ptr<vipr::Translator> translator;
  proof::Checker checker;
  /// Whether `checker` has had a certificate.
  bool begun = false;
  std::vector<std::size_t> obstacle;
  std::vector<std::size_t> subset;
  std::optional<std::string> fault;
};

ProofChecker::ProofChecker(const Puzzle& puzzle, bool translate)
    : state_(std::make_unique<State>(puzzle, translate)) {}

ProofChecker::~ProofChecker() = default;

void ProofChecker::add(std::istream& certificate, const std::string& source) {
  add(std::array{&certificate}, source);
}

void ProofChecker::add(std::span<std::istream* const> copies, const std::string& source) {
  if (state_->fault) return;
  if (copies.empty()) throw InputError(source, "there is no stream to read");
  // This stands if anything else is thrown, since the checker may then be half way through a step.
  state_->fault = source + " could not be read";
  const std::size_t shares = state_->translator ? 1 : copies.size();
  std::deque<proof::Checker> others;
  while (others.size() + 1 < shares) others.emplace_back(state_->puzzle, state_->nobody);
  // The earliest is the one that a single checker would find.
  std::vector<std::pair<std::uint64_t, std::string>> faults(shares, {UINT64_MAX, ""});
  bool of_obstacle = false;
  const Limits limits{.threads = static_cast<unsigned>(shares)};
  race(shares, Budget(limits), [&](std::size_t share, const Budget& /*budget*/) {
    Decompressed bytes(*copies[share], source);
    proof::Reader in(bytes.stream());
    try {
      const bool of_subset = in.starts_with(proof::subset_magic);
      if (!of_subset && !in.starts_with(proof::obstacle_magic)) {
        (share == 0 ? state_->checker : others[share - 1]).read(in, share, shares);
      } else if (state_->translator) {
        throw InputError("an obstacle's certificate has no translation to VIPR");
      } else if (share == 0) {
        if (of_subset) state_->subset = proof::check_subset(state_->puzzle, in);
        if (!of_subset) state_->obstacle = proof::check_obstacle(state_->puzzle, in);
        of_obstacle = true;
      }
    } catch (const proof::Rejection& rejection) {
      // Damage to a compressed file is bad input, and says nothing of the proof in it.
      bytes.check_the_rest();
      faults[share] = {in.position(), source + ": " + rejection.what()};
    } catch (const InputError& error) {
      if (bytes.stream().bad()) throw;  // It names the source already.
      bytes.check_the_rest();
      throw InputError(source, error.message());
    }
    return false;
  });
  if (const auto [position, fault] = std::ranges::min(faults); position != UINT64_MAX) {
    state_->fault = fault;
    return;
  }
  if (!of_obstacle) {
    state_->begun = true;
    for (const proof::Checker& other : others) state_->checker.join(other);
  }
  state_->fault.reset();
}

std::optional<std::string> ProofChecker::find_fault() const {
  try {
    const bool has_obstacle = !state_->obstacle.empty() || !state_->subset.empty();
    if (!state_->fault && (state_->begun || !has_obstacle)) state_->checker.conclude();
    return state_->fault;
  } catch (const proof::Rejection& rejection) {
    return rejection.what();
  }
}

std::vector<std::size_t> ProofChecker::smallest_obstacle() const {
  return find_fault() ? std::vector<std::size_t>() : state_->obstacle;
}

std::vector<std::size_t> ProofChecker::refuted_subset() const {
  return find_fault() ? std::vector<std::size_t>() : state_->subset;
}

void ProofChecker::write_vipr(std::ostream& out) {
  if (const auto fault = find_fault()) throw InputError(*fault);
  if (!state_->translator) throw InputError("this checker was not asked to translate");
  state_->translator->write(out);
}

}  // namespace insanity
