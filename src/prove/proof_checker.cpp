#include "check/checker.hpp"
#include "insanity/proof.hpp"
#include "vipr/translator.hpp"

namespace insanity {

struct ProofChecker::State {
  State(const Puzzle& puzzle, bool translate)
      : translator(translate ? std::make_unique<vipr::Translator>(puzzle) : nullptr),
        checker(puzzle, translator ? *translator : nobody) {}

  proof::Observer nobody;
  std::unique_ptr<vipr::Translator> translator;
  proof::Checker checker;
  std::optional<std::string> fault;
};

ProofChecker::ProofChecker(const Puzzle& puzzle, bool translate)
    : state_(std::make_unique<State>(puzzle, translate)) {}

ProofChecker::~ProofChecker() = default;

void ProofChecker::add(std::istream& certificate, const std::string& source) {
  if (state_->fault) return;
  // This stands if anything else is thrown, since the checker may then be half way through a step.
  state_->fault = source + " could not be read";
  try {
    proof::Reader in(certificate);
    state_->checker.read(in);
    state_->fault.reset();
  } catch (const proof::Rejection& rejection) {
    state_->fault = source + ": " + rejection.what();
  } catch (const InputError& error) {
    throw InputError(source + ": " + error.what());
  }
}

std::optional<std::string> ProofChecker::find_fault() const {
  try {
    if (!state_->fault) state_->checker.conclude();
    return state_->fault;
  } catch (const proof::Rejection& rejection) {
    return rejection.what();
  }
}

void ProofChecker::write_vipr(std::ostream& out) {
  if (const auto fault = find_fault()) throw InputError(*fault);
  if (!state_->translator) throw InputError("this checker was not asked to translate");
  state_->translator->write(out);
}

}  // namespace insanity
