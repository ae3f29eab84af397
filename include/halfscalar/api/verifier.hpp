// Verifier: every way to verify the signatures of one scheme. docs/api.md is its manual.
#pragma once

#include <halfscalar/api/batch.hpp>
#include <halfscalar/api/stream.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace halfscalar {

/// Nothing here throws, and any number of threads may call it at once.
template <class TheScheme, class Plan = FastestPlan>
struct Verifier {
  using Scheme = typename detail::CheckedScheme<TheScheme>::Type;
  template <class OtherPlan>
  using With = Verifier<Scheme, OtherPlan>;

  using PreparedKey = detail::PreparedKey<detail::KeysOf<Scheme>>;
  /// Borrows raw bytes or a PreparedKey, but no temporary PreparedKey.
  using KeyRef = detail::KeyRef<detail::KeysOf<Scheme>>;
  /// {key, message, signature, context = {}}. It borrows them, and so takes no temporary container.
  using Item = detail::Item<detail::KeysOf<Scheme>>;
  using Batch = detail::Batch<Scheme, Plan>;
  using Stream = detail::Stream<Scheme, Plan>;

  static constexpr std::size_t key_size = Scheme::key_size, signature_size = Scheme::signature_size;

  /// Uses no heap.
  HALFSCALAR_TAGGED static Verdict verify(KeyRef key, MessageView message, Bytes signature,
                                          const Options& options = {}) noexcept {
    return detail::CallsOf<Scheme, Plan>::verify(key, message, signature, options);
  }

  /// For a caller who already has the message's prehash.
  HALFSCALAR_TAGGED static Verdict verify_digest(KeyRef key, Bytes digest, Bytes signature,
                                                 const Options& options = {}) noexcept
    requires detail::TakesDigests<Scheme>
  {
    return detail::CallsOf<Scheme, Plan>::verify_digest(key, digest, signature, options);
  }

  /// A temporary PreparedKey outlives these two calls, so they take one.
  template <std::same_as<PreparedKey> Key>
  HALFSCALAR_TAGGED static Verdict verify(const Key&& key, MessageView message, Bytes signature,
                                          const Options& options = {}) noexcept {
    return verify(KeyRef{key}, message, signature, options);
  }

  template <std::same_as<PreparedKey> Key>
  HALFSCALAR_TAGGED static Verdict verify_digest(const Key&& key, Bytes digest, Bytes signature,
                                                 const Options& options = {}) noexcept
    requires detail::TakesDigests<Scheme>
  {
    return verify_digest(KeyRef{key}, digest, signature, options);
  }

  /// Sets out[i] to verify(items[i]), and returns the first failure or valid. Uses no heap and no
  /// randomness. A call that is refused as a whole fills `out` with the refusal.
  HALFSCALAR_TAGGED static Verdict verify_each(std::span<const Item> items, std::span<Verdict> out,
                                               const Options& options = {}) noexcept {
    return detail::CallsOf<Scheme, Plan>::verify_each(List::of(items), detail::Output(out), options);
  }

  /// The same verdicts, faster when most are valid.
  HALFSCALAR_TAGGED static Verdict verify_batch(std::span<const Item> items, std::span<Verdict> out,
                                                const Options& options = {}) noexcept {
    return detail::CallsOf<Scheme, Plan>::verify_batch(List::of(items), detail::Output(out), options);
  }

  /// All or nothing: the reason of the first malformed entry, or else mismatch or valid.
  HALFSCALAR_TAGGED static Verdict verify_batch(std::span<const Item> items,
                                                const Options& options = {}) noexcept {
    return detail::CallsOf<Scheme, Plan>::verify_batch(List::of(items), {}, options);
  }

  /// The Options::workspace with which verify_batch runs at full speed: under 8 MiB a thread.
  HALFSCALAR_TAGGED static constexpr std::size_t workspace_size(std::size_t items,
                                                                std::size_t threads = 1) noexcept {
    using E = detail::EncodingOf<Scheme>;
    return detail::batch_workspace<E, detail::SoundPlan<E, Plan>>(items, threads);
  }

  /// Never fails: a bad key's `status` says what is wrong, and without memory the result acts as the raw key.
  /// `target` builds the table, which then serves every target.
  HALFSCALAR_TAGGED static PreparedKey prepare(Bytes key, KeySize size = KeySize::fastest,
                                               Target target = Target::automatic) noexcept {
    return detail::CallsOf<Scheme, FastestPlan>::prepare(key, size, target);
  }

 private:
  using List = detail::ItemList<detail::KeysOf<Scheme>>;
};

}  // namespace halfscalar
