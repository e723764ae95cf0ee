#include "questions/analysis/likeness.hpp"

#include <pthread.h>

#include <future>
#include <mutex>
#include <numeric>

#include "insanity/error.hpp"

// nauty's headers are C11, and fill the global namespace, so they stay in this file.
#define _Thread_local thread_local  // NOLINT(readability-identifier-naming)
extern "C" {
#include <traces.h>
}

namespace insanity {

std::vector<int> canonical_order(const Groups& neighbors, const std::vector<std::size_t>& kind_ends,
                                 const Budget& budget) {
  std::vector<std::size_t> starts;
  std::vector<int> degrees;
  std::vector<int> targets;
  for (std::size_t vertex = 0; vertex < neighbors.size(); ++vertex) {
    starts.push_back(targets.size());
    degrees.push_back(static_cast<int>(neighbors[vertex].size()));
    targets.insert(targets.end(), neighbors[vertex].begin(), neighbors[vertex].end());
  }
  sparsegraph input{};
  input.nv = static_cast<int>(starts.size());
  input.nde = input.elen = targets.size();
  input.vlen = input.dlen = starts.size();
  input.v = starts.data();
  input.d = degrees.data();
  input.e = targets.data();

  std::vector<int> order(starts.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<int> kind_goes_on(order.size(), 1);
  for (const std::size_t end : kind_ends) kind_goes_on[end - 1] = 0;

  static std::timed_mutex traces;  // Not every build of nauty is safe for threads.
  // The thread that holds it does not exist in a child of `fork`.
  [[maybe_unused]] static const int on_fork =
      pthread_atfork(nullptr, nullptr, [] { std::construct_at(&traces); });
  constexpr std::chrono::milliseconds patience(10);
  std::unique_lock lock(traces, std::defer_lock);
  do {
    budget.check();
  } while (!lock.try_lock_until(std::chrono::system_clock::now() + patience));
  DEFAULTOPTIONS_TRACES(options);
  options.getcanon = TRUE;
  options.defaultptn = FALSE;
  TracesStats stats{};
  sparsegraph relabeled{};
  std::vector<int> orbits(order.size());
  // Smaller graphs take less time than it takes to notice a limit.
  constexpr std::size_t watched_vertices = 300;
  nauty_kill_request = 0;
  auto running =
      std::async(order.size() < watched_vertices ? std::launch::deferred : std::launch::async, [&] {
        Traces(&input, order.data(), kind_goes_on.data(), orbits.data(), &options, &stats,
               &relabeled);
        SG_FREE(relabeled);
        // Each of these modules keeps scratch space for the thread, and would leak it at its end.
        traces_freedyn();
        schreier_freedyn();
        nausparse_freedyn();
        nautil_freedyn();
      });
  try {
    while (running.wait_for(patience) == std::future_status::timeout) budget.check();
  } catch (const Stopped&) {
    nauty_kill_request = 1;
    throw;  // The future waits for it.
  }
  running.get();
  if (stats.errstatus != 0) throw SystemError("nauty could not put the puzzle in order");
  return order;
}

}  // namespace insanity
