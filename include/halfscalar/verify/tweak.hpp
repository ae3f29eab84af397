// A tweak check, Q = P + t B, as a claim.
//
// It is s B = R + h A with s = t, R = Q, h = 1 and A = -P. P is given by its x alone, and has even y.
#pragma once

#include <halfscalar/scheme/reader.hpp>
#include <halfscalar/verify/entry.hpp>
#include <halfscalar/verify/item.hpp>

namespace halfscalar::detail {

struct HALFSCALAR_BORROWS TweakItem {
  /// x(P), t and x(Q), big-endian.
  Kept<Bytes> internal_key, tweak, output_key;
  /// That of y(Q): 0 or 1.
  int parity = 0;
};

/// Items of any type, as in ItemList.
struct TweakList {
  const void* items;
  size_t count;
  TweakItem (*read)(const void* items, size_t index) noexcept;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// S is an XOnlySchnorr. Sets the parts of the claim up to the first fault.
template <class S, class E>
Verdict read_tweak_parts(Claim<E>& claim, const TweakItem& item) noexcept {
  using C = CurveTraits<typename S::Curve>;
  if (const Verdict fault = Reader<S>::read_key(claim.key, item.internal_key, {}); !fault) return fault;
  claim.key.odd = true;  // -P.
  if (item.tweak.size() != S::s_size || item.output_key.size() != S::key_size)
    return Verdict{Reason::signature_size, Hint::tweak_size};
  const auto t = from_big_endian<S::s_size>(item.tweak.data());
  if (t >= C::order) return Verdict{Reason::s_out_of_range, Hint::tweak_out_of_range};
  claim.s = t;
  if ((item.parity != 0 && item.parity != 1) || !Reader<S>::read_key(claim.r, item.output_key, {}))
    return Verdict{Reason::r_encoding};
  claim.r.odd = item.parity == 1;
  return Verdict{Reason::valid};
}

template <class S, class E>
void read_tweak(Entry<E>& entry, const TweakItem& item) noexcept {
  entry.claim = {E::placeholder, E::placeholder, {}, {{1}}, {}};
  entry.claim.status = read_tweak_parts<S>(entry.claim, item);
  begin_entry(entry, nullptr, TableKind::none);
}

/// The same reason, with a sentence that speaks of a tweak and not of a signature.
inline Verdict worded_for_tweak(Verdict verdict) noexcept {
  if (verdict.reason() == Reason::r_encoding) return Verdict{Reason::r_encoding, Hint::bad_output_key};
  if (verdict.reason() == Reason::mismatch) return Verdict{Reason::mismatch, Hint::tweak_mismatch};
  return verdict;
}

/// One batch of signatures and then tweaks. Each of the two functions takes the Output for its own entries.
/// `refusal` is that of the options, or valid.
template <class VerifySignatures, class VerifyTweaks>
Verdict run_mixed_batch(Verdict refusal, size_t signatures, size_t tweaks, const Output& out,
                        const VerifySignatures& verify_signatures,
                        const VerifyTweaks& verify_tweaks) noexcept {
  refusal = first_failure(refusal, unless(out.fits(signatures + tweaks), Reason::output_size));
  refusal = first_failure(refusal, unless(signatures + tweaks > 0, Reason::empty_batch));
  if (!refusal) return out.refuse(refusal);

  struct Stretch {
    const Output& whole;
    size_t first;

    static void store(void* self, size_t index, Verdict verdict) noexcept {
      const Stretch& stretch = *static_cast<const Stretch*>(self);
      stretch.whole.set(stretch.first + index, verdict);
    }
  };
  const auto run = [&](const auto& verify, size_t first, size_t count) {
    Stretch stretch{out, first};
    if (count == 0) return Verdict{Reason::valid};
    return verify(out.is_wanted() ? Output(&stretch, count, &Stretch::store) : Output());
  };
  const Verdict of_signatures = run(verify_signatures, 0, signatures);
  const Verdict of_tweaks = run(verify_tweaks, signatures, tweaks);
  if (of_signatures.reason() == Reason::unchecked || of_tweaks.reason() == Reason::unchecked)
    return out.refuse(Verdict{Reason::unchecked});  // The executor skipped a task.

  // A Tally picks the failure to return, as if the two were entries.
  Verdict unused[2];
  const Output pair = out.is_wanted() ? Output(unused) : Output();
  Tally tally(pair);
  tally.record(0, of_signatures);
  tally.record(1, of_tweaks);
  return tally.first();
}

}  // namespace HALFSCALAR_DETAIL
