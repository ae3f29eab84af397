// The first call of a process builds tables. A signal handler or a child of fork() that verifies meanwhile
// must not wait for them. Each trial runs in a new process, which an alarm ends if it hangs.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include <gtest/gtest.h>

#include "trust/ecdsa.hpp"

namespace halfscalar::trust {
namespace {

constexpr unsigned patience_seconds = 120;

/// Verifies one honest signature under a raw key and a prepared one, which need different tables.
class FirstCall {
 public:
  FirstCall(const Subject& subject, Table table) : table_(std::move(table)), entries_(subject.entries()) {
    entries_->add(table_.rows[0].sample);
    entries_->add(table_.rows[0].sample, KeyForm::compact);
  }

  bool operator()() const {
    const Options options{.rules = table_.rules[0], .context = table_.context};
    return entries_->verify(0, options) && entries_->verify(1, options);
  }

 private:
  Table table_;
  std::unique_ptr<Entries> entries_;
};

template <class Work>
pid_t start_child(const Work& work) {
  const pid_t child = fork();
  if (child == 0) alarm(patience_seconds), _exit(work() ? 0 : 1);
  return child;
}

bool succeeds(pid_t child) {
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

void for_each_scheme(bool (*trial)(const FirstCall&)) {
  for (const Subject* subject : {&ed25519, &ed448, &bip340})
    EXPECT_TRUE(succeeds(start_child([&] { return trial({*subject, edge_table(*subject)}); })))
        << subject->name;
  EXPECT_TRUE(succeeds(start_child([&] { return trial({p256, ecdsa_table(p256)}); })));
}

TEST(FirstCall, AChildForkedMeanwhileVerifies) {
  for_each_scheme([](const FirstCall& call) {
    std::atomic<bool> done = false, valid = false;
    std::thread first([&] { valid = call(), done = true; });
    std::vector<pid_t> children;
    while (children.empty() || (!done && children.size() < 16)) children.push_back(start_child(call));
    first.join();
    for (const pid_t child : children) valid = succeeds(child) && valid;
    return valid.load();
  });
}

TEST(FirstCall, ASignalHandlerVerifiesMeanwhile) {
  for_each_scheme([](const FirstCall& call) {
    static const FirstCall* in_handler = nullptr;
    static std::atomic<int> handled = 0, refused = 0;
    in_handler = &call;
    static_cast<void>(std::signal(SIGUSR1, [](int) { refused += (*in_handler)() ? 0 : 1, ++handled; }));
    std::atomic<bool> started = false, valid = false;
    std::thread first([&] {
      started = true, valid = call();
      while (handled == 0) std::this_thread::yield();
    });
    while (!started) std::this_thread::yield();
    pthread_kill(first.native_handle(), SIGUSR1);
    first.join();
    return valid && refused == 0;
  });
}

}  // namespace
}  // namespace halfscalar::trust
