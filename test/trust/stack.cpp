// Measures the stack that each call takes as the first of its process, and fails above the documented limits.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <functional>

#include "support/stack.hpp"
#include "trust/ecdsa.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t;

constexpr size_t single_limit = 32, bulk_limit = 96;

enum class Call { verify, verify_each, verify_batch };

/// Valid entries come first, and then the whole table, so that a call both passes and fails.
int measure(const Subject& subject, const Table& table, Call call, KeyForm form, size_t column,
            Target target) {
  constexpr size_t rows = 96, large_batch = 1040;
  const std::unique_ptr<Entries> entries = subject.entries();
  for (size_t i = 0; i < rows; ++i) entries->add(table.rows[i * table.rows.size() / rows].sample, form);
  const auto in_turn = [](size_t count, Task task) {
    for (size_t i = 0; i < count; ++i) task(i);
  };
  const Options options{
      .rules = table.rules[column], .context = table.context, .target = target, .executor = {in_turn, 2}};
  const Picks mixed = round_robin(rows, rows), good(form == KeyForm::raw ? large_batch : rows);
  std::vector<Verdict> out(rows);
  return test::stack_of([&] {
    if (call == Call::verify) {
      for (const size_t i : mixed)
        out[i] = entries->verify(i, options), out[i] = entries->stream(i, options, 1);
    } else if (call == Call::verify_each) {
      out[0] = entries->verify_each(mixed, out, options);
    } else {
      out[0] = entries->verify_batch(good, options);
      out[0] = entries->verify_batch(mixed, out, options);
    }
  });
}

/// A new process has built no table yet. 255 stands for that or more, and for a crash.
size_t in_new_process(const std::function<int()>& kibibytes) {
  const pid_t child = fork();
  if (child == 0) _exit(std::min(kibibytes(), 255));
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)
             ? static_cast<size_t>(WEXITSTATUS(status))
             : 255;
}

bool check(const Subject& subject, const Table& table, Target target) {
  size_t most[3] = {};
  for (const Call call : {Call::verify, Call::verify_each, Call::verify_batch}) {
    for (const KeyForm form : {KeyForm::raw, KeyForm::compact}) {
      for (size_t column = 0; column < table.rules.size(); column += 4) {  // Cofactored, then cofactorless.
        size_t& used = most[static_cast<int>(call)];
        used = std::max(used,
                        in_new_process([&] { return measure(subject, table, call, form, column, target); }));
      }
    }
  }
  const bool fits = most[0] <= single_limit && most[1] <= bulk_limit && most[2] <= bulk_limit;
  std::printf("%-12s %-12s verify %3zu KiB, verify_each %3zu KiB, verify_batch %3zu KiB%s\n", subject.name,
              target_name(target), most[0], most[1], most[2], fits ? "" : "  TOO MUCH");
  return fits;
}

bool check_recovery_stack(Target target) {
  const Table table = recovery_table();
  std::vector<RecoveryItem> items;
  items.reserve(table.rows.size());
  for (const Row& row : table.rows) items.push_back({row.sample.message, row.sample.signature});
  std::vector<RecoveredKey> keys(items.size());
  std::vector<Verdict> out(items.size());
  const Options options{.target = target};
  const size_t one =
      in_new_process([&] { return test::stack_of([&] { out[0] = recover(items[0], keys[0], options); }); });
  const size_t each = in_new_process(
      [&] { return test::stack_of([&] { out[0] = recover_each(items, keys, out, options); }); });
  const bool fits = one <= single_limit && each <= bulk_limit;
  std::printf("%-12s %-12s recover %3zu KiB, recover_each %3zu KiB%s\n", "secp256k1", target_name(target),
              one, each, fits ? "" : "  TOO MUCH");
  return fits;
}

}  // namespace
}  // namespace halfscalar::trust

int main() {
  using namespace halfscalar::trust;  // NOLINT(google-build-using-namespace)
  bool fits = true;
  for (const halfscalar::Target target : supported_targets()) {
    for (const Subject* subject : subjects) fits = check(*subject, edge_table(*subject), target) && fits;
    fits = check(sr25519, edge_table(sr25519), target) && fits;
    for (const EcdsaSubject* subject : {&p256_der, &p384, &p521, &secp256k1, &secp256k1_v})
      fits = check(*subject, ecdsa_table(*subject), target) && fits;
    fits = check_recovery_stack(target) && fits;
  }
  return fits ? 0 : 1;
}
