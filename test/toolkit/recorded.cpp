// The checks behind recorded.hpp, compiled once for all schemes.
#include "toolkit/recorded.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include <gtest/gtest.h>

namespace halfscalar::test {
namespace {

using Rows = std::vector<const Row*>;
using Reasons = std::map<const Row*, Reason>;

void expect_call(const Subject& subject, Call call, Keys keys, const Rows& rows, const Options& options,
                 const Reasons& reasons) {
  const std::vector<Verdict> got = subject.run(call, keys, rows, options);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    EXPECT_EQ(got[i].reason(), reasons.at(rows[i]))
        << rows[i]->where << ", call " << static_cast<int>(call) << ", keys " << static_cast<int>(keys);
  }
}

/// A batch that has no verdicts to give never falls back on single checks, so its sum alone decides.
void expect_sums(const Subject& subject, const Rows& rows, const Options& options, const Reasons& reasons) {
  const auto has = [&](Reason reason) {
    return [&, reason](const Row* row) { return reasons.at(row) == reason; };
  };
  Rows valid;
  std::ranges::copy_if(rows, std::back_inserter(valid), has(Reason::valid));
  // The schemes with other contexts have a few rows each, which the other calls have seen.
  if (valid.size() < 4) return;
  for (std::size_t i = 0; valid.size() < 64; ++i) valid.push_back(valid[i]);
  EXPECT_TRUE(subject.run(Call::batch_only, Keys::raw, valid, options)[0]);

  const auto wrong = std::find_if(rows.rbegin(), rows.rend(), has(Reason::mismatch));
  if (wrong == rows.rend()) return;
  valid[valid.size() / 2] = *wrong;
  EXPECT_EQ(subject.run(Call::batch_only, Keys::raw, valid, options)[0].reason(), Reason::mismatch);
}

}  // namespace

void expect_verdicts(const Subject& subject, const std::vector<Row>& rows, std::size_t stride) {
  ASSERT_FALSE(rows.empty());
  if (std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr) stride = 1;
  Reasons reasons;
  std::map<Buffer, Rows> by_context;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row* const row = &rows[i];
    const Verdict verdict = subject.run(Call::single, Keys::raw, {&row, 1}, {.context = row->context})[0];
    EXPECT_EQ(static_cast<bool>(verdict), row->valid.at(Rules::standard))
        << row->where << ": " << verdict.message();
    if (row->key_decodes) {
      const bool blames_key =
          verdict.reason() == Reason::key_encoding || verdict.reason() == Reason::key_order;
      EXPECT_EQ(blames_key, !*row->key_decodes) << row->where;
    }
    reasons[row] = verdict.reason();
    if (row->kind == "valid" && i % stride != 0) continue;
    by_context[row->context].push_back(row);
    const Verdict status = subject.key_status(row->key);
    EXPECT_TRUE(status || status == verdict) << row->where;
  }

  for (const Target target : subject.targets) {
    SCOPED_TRACE(target_name(target));
    for (const auto& [context, group] : by_context) {
      const Options options{.context = context, .target = target};
      for (const Call call : {Call::single, Call::each, Call::batch})
        expect_call(subject, call, Keys::raw, group, options, reasons);
      expect_sums(subject, group, options, reasons);
      for (const Call call : {Call::stream, Call::parts, Call::batch})
        expect_call(subject, call, Keys::prepared, group, options, reasons);
    }
  }
}

}  // namespace halfscalar::test
