#include "proof/prove/prover.hpp"

#include <zlib.h>

#include <mutex>
#include <set>

#include "proof/check/checker.hpp"
#include "search/walk/walk.hpp"
#include "support/random.hpp"

namespace insanity::proof {
namespace {

class Prover : Observer {
 public:
  Prover(const Puzzle& puzzle, const Order& order, const Budget& budget)
      : puzzle_(puzzle), order_(order), budget_(budget) {}

  std::optional<Tower> run(const Script& root, const Subject* subject) && {
    Checker& first = add_checker();
    if (subject == nullptr) {
      trunk_.script.step(Step::close);
      trunk_.records.front() = {.end = trunk_.script.bytes.size(), .refuted = true};
      begin(root, first);
    } else if (auto tower = record(root, *subject, first)) {
      return tower;
    }
    for (const Checker& other : checkers_) {
      if (started_.contains(&other)) first.join(other);
    }
    if (order_.shard.of == 1) first.conclude();
    Script end;
    end.number(0);
    emit(end);
    end = {};
    end.number(checksum_);
    emit(end);
    if (order_.out != nullptr && !order_.out->flush())
      throw SystemError("cannot write the certificate");
    return std::nullopt;
  }

 private:
  void working() override { budget_.check(); }

  Checker& add_checker() { return checkers_.emplace_back(puzzle_, static_cast<Observer&>(*this)); }

  /// The walk's cut is the certificate's, and each of its subtrees is a case.
  std::optional<Tower> record(const Script& root, const Subject& subject, Checker& first) {
    Recorder of_cut(puzzle_, subject, [](const Tree& /*tree*/) {});
    std::deque<Recorder> of_threads;
    const auto of_thread = [&]() -> Tracer& {
      Checker& checker = of_threads.empty() ? first : add_checker();
      return of_threads.emplace_back(puzzle_, subject, [this, &checker](const Tree& tree) {
        Script script = opening(static_cast<std::uint32_t>(tree.node));
        tree.write(script);
        deliver(script, checker);
      });
    };
    Walk walk(subject.space, 0, budget_, order_.shard, {&of_cut, of_thread});
    trunk_ = of_cut.first_tree();
    begin(root, first);
    std::optional<Tower> tower;
    walk.advance(unlimited_effort, budget_, [&](const Selection& leaf) {
      tower = subject.space.tower_of(leaf);
      return true;
    });
    return tower;
  }

  /// Writes the head, and this shard's share of the cases that the cut has refuted.
  void begin(const Script& root, Checker& checker) {
    write_head(root);
    start(checker);
    for (std::uint32_t record = 0; record < trunk_.records.size(); ++record) {
      if (trunk_.records[record].refuted && record % order_.shard.of == order_.shard.index - 1)
        deliver(opening(record), checker);
    }
  }

  void write_head(const Script& root) {
    Script cut;
    parents_.resize(trunk_.records.size());
    nodes_.resize(trunk_.records.size());
    std::size_t node = 0;
    for (std::vector<std::uint32_t> waiting{0}; !waiting.empty(); ++node) {
      const std::uint32_t index = waiting.back();
      const Tree::Record& record = trunk_.records[index];
      waiting.pop_back();
      nodes_[index] = node;
      record.child == 0 ? cut.number(0) : cut.choice(record.choice);
      if (record.child == 0) continue;
      parents_[record.child] = parents_[record.child + 1] = index;
      waiting.insert(waiting.end(), {record.child + 1, record.child});
    }
    Fingerprint print;
    print.add(order_.shard.of);
    print.add_all(cut.bytes);
    print.add_all(trunk_.script.bytes);
    if (order_.partition != nullptr) *order_.partition = print.value();

    head_.bytes.append(magic).append(version).append(puzzle_hash(puzzle_)).append("\n");
    head_.number(order_.shard.of);
    head_.number(order_.shard.index - 1);
    head_.bytes += root.bytes;
    head_.step(Step::close);
    head_.bytes += cut.bytes;
    emit(head_);
  }

  /// A case starts with the weights on the way to it. They bar at least as much after all of its
  /// decisions as they did after some.
  [[nodiscard]] Script opening(std::uint32_t leaf) const {
    std::vector<std::uint32_t> way{leaf};
    while (way.back() != 0) way.push_back(parents_[way.back()]);
    Script script;
    script.number(nodes_[leaf] + 1);
    for (; !way.empty(); way.pop_back()) {
      const Tree::Record& record = trunk_.records[way.back()];
      script.bytes.append(trunk_.script.bytes, record.begin, record.end - record.begin);
    }
    return script;
  }

  /// The head may take long to check, so each checker does that on its own thread.
  void start(Checker& checker) {
    if (const std::scoped_lock lock(mutex_); !started_.insert(&checker).second) return;
    Reader head(head_.bytes);
    checker.read_head(head);
  }

  void deliver(const Script& script, Checker& checker) {
    budget_.check();
    start(checker);
    Reader in(script.bytes);
    in.require(checker.read_case(in) && in.at_end(), "a case does not end where it should");
    emit(script);
  }

  void emit(const Script& script) {
    if (order_.out == nullptr) return;
    const std::scoped_lock lock(mutex_);
    if (order_.out->bad()) throw Stopped();  // The thread whose write failed tells why.
    checksum_ = crc32_z(checksum_, reinterpret_cast<const Bytef*>(script.bytes.data()),
                        script.bytes.size());
    if (!order_.out->write(script.bytes.data(), std::ssize(script.bytes)))
      throw SystemError("cannot write the certificate");
  }

  const Puzzle& puzzle_;
  const Order& order_;
  const Budget& budget_;
  std::deque<Checker> checkers_;
  std::set<const Checker*> started_;
  Tree trunk_;
  /// For each record of the trunk: its parent, and its place in the cut.
  std::vector<std::uint32_t> parents_;
  std::vector<std::size_t> nodes_;
  Script head_;
  std::mutex mutex_;
  std::uint64_t checksum_ = 0;
};

}  // namespace

std::optional<Tower> write_certificate(const Puzzle& puzzle, const Script& root,
                                       const Subject* subject, const Order& order,
                                       const Budget& budget) {
  if (order.out != nullptr && !*order.out) throw SystemError("cannot write the certificate");
  try {
    return Prover(puzzle, order, budget).run(root, subject);
  } catch (const Rejection& rejection) {
    throw CheckError(std::string("a certificate failed its check: ") + rejection.what());
  }
}

}  // namespace insanity::proof
