// For ThreadSanitizer: first calls at the same moment, then shared prepared keys, then a shared pool.
#include <atomic>
#include <barrier>
#include <cstdio>

#include <halfscalar/api/thread_pool.hpp>

#include "trust/tables.hpp"

namespace halfscalar::trust {
namespace {

constexpr std::size_t thread_count = 6;
std::atomic<int> wrong = 0;

template <class Work>
void at_once(const Work& work) {
  const std::vector<Target> targets = {Target::automatic, Target::portable};
  std::barrier start(thread_count);
  std::vector<std::jthread> threads;
  threads.reserve(thread_count);
  for (std::size_t i = 0; i < thread_count; ++i) {
    threads.emplace_back([&, i] {
      start.arrive_and_wait();
      work(Options{.target = targets[i % 2]});
    });
  }
}

std::unique_ptr<Entries> in_every_form(const Subject& subject, const Sample& sample) {
  std::unique_ptr<Entries> entries = subject.entries();
  for (const KeyForm form : {KeyForm::raw, KeyForm::compact, KeyForm::fastest}) entries->add(sample, form);
  return entries;
}

void use(const Entries& entries, std::size_t count, std::size_t forms, const Options& options) {
  const Picks picks = round_robin(count, forms);
  std::vector<Verdict> out(count);
  for (std::size_t i = 0; i < forms; ++i) wrong += entries.verify(i, options) ? 0 : 1;
  wrong += entries.verify_each(picks, out, options) ? 0 : 1;
  wrong += entries.verify_batch(picks, out, options) ? 0 : 1;
}

void check(const Subject& subject) {
  const Sample valid = edge_table(subject).rows[0].sample;
  const std::unique_ptr<Entries> raw = subject.entries();
  raw->add(valid);
  at_once([&](const Options& options) { use(*raw, 40, 1, options); });
  at_once([&](const Options& options) { use(*in_every_form(subject, valid), 9, 3, options); });

  const std::unique_ptr<Entries> shared = in_every_form(subject, valid);
  at_once([&](const Options& options) { use(*shared, 9, 3, options); });
  ThreadPool pool(3);
  at_once([&](Options options) {
    options.executor = pool.executor();
    use(*shared, 96, 3, options);
  });
}

}  // namespace
}  // namespace halfscalar::trust

int main() {
  for (const auto* subject : halfscalar::trust::subjects) halfscalar::trust::check(*subject);
  std::printf("%d wrong verdicts\n", halfscalar::trust::wrong.load());
  return halfscalar::trust::wrong == 0 ? 0 : 1;
}
