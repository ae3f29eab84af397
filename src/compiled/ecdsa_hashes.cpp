// The compiled hashing of ECDSA, which every family with ECDSA needs.
#include "ecdsa_hashes.hpp"

#include <new>
#include <utility>

template struct halfscalar::detail::Digests<halfscalar::Sha256, halfscalar::detail::Precompiled>;
template struct halfscalar::detail::Digests<halfscalar::Sha384, halfscalar::detail::Precompiled>;
template struct halfscalar::detail::Digests<halfscalar::Sha512, halfscalar::detail::Precompiled>;
template struct halfscalar::detail::Digests<halfscalar::Prehashed, halfscalar::detail::Precompiled>;

namespace halfscalar::compiled {
namespace {

template <class H>
class HashingStream final : public AnyStream {
 public:
  explicit HashingStream(std::unique_ptr<AnyStream> of_digests) noexcept
      : of_digests_(std::move(of_digests)) {}

  void update(Bytes piece) noexcept override {
    if (!finished_) hash_.update(piece);
  }

  Verdict finish() noexcept override {
    if (!std::exchange(finished_, true)) of_digests_->update(detail::head_of(hash_).bytes());
    return of_digests_->finish();
  }

 private:
  std::unique_ptr<AnyStream> of_digests_;
  H hash_{};
  bool finished_ = false;
};

template <class H>
std::unique_ptr<AnyStream> hash_into(std::unique_ptr<AnyStream> of_digests) noexcept {
  if constexpr (std::same_as<H, Prehashed>) {
    return of_digests;
  } else {
    if (of_digests == nullptr) return nullptr;
    return std::unique_ptr<AnyStream>(new (std::nothrow) HashingStream<H>(std::move(of_digests)));
  }
}

template <class H>
constexpr EcdsaHash describe(std::size_t digest_size = H::digest_size) noexcept {
  return {digest_size, &detail::DigestsOf<H>::one_by_one, &detail::DigestsOf<H>::in_lanes, &hash_into<H>};
}

}  // namespace

const EcdsaHash& ecdsa_hash(HashChoice choice) noexcept {
  static constexpr EcdsaHash hashes[] = {describe<Sha256>(), describe<Sha384>(), describe<Sha512>(),
                                         describe<Prehashed>(0)};
  return hashes[static_cast<std::size_t>(choice) - static_cast<std::size_t>(HashChoice::sha256)];
}

}  // namespace halfscalar::compiled
