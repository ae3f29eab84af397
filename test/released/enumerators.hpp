// The number of every released enumerator. Callers store them, and the C interface exposes some.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include <halfscalar/api/key_file.hpp>
#include <halfscalar/halfscalar.hpp>

namespace released {

using halfscalar::Combiner, halfscalar::ContextUse, halfscalar::FileError, halfscalar::HgcdVariant;
using halfscalar::KeySize, halfscalar::MsmMethod, halfscalar::Reason;
using halfscalar::Rules, halfscalar::SingleMethod, halfscalar::Target;

/// Whether the enumerators are bytes with consecutive numbers from `number`.
template <class Enum, class... More>
constexpr bool count_from(int number, Enum first, More... more) {
  for (const Enum enumerator : {first, more...}) {
    if (static_cast<int>(enumerator) != number++) return false;
  }
  return std::is_same_v<std::underlying_type_t<Enum>, std::uint8_t>;
}

static_assert(count_from(0, Reason::valid, Reason::unchecked));
static_assert(count_from(10, Reason::stream_finished, Reason::unsupported_target, Reason::unsupported_rules,
                         Reason::context_too_long, Reason::context_not_allowed, Reason::context_required,
                         Reason::digest_size, Reason::output_size, Reason::empty_batch));
static_assert(count_from(30, Reason::key_moved, Reason::key_size, Reason::key_encoding, Reason::key_order));
static_assert(count_from(50, Reason::signature_size, Reason::s_out_of_range, Reason::r_encoding,
                         Reason::r_order, Reason::mismatch));
static_assert(count_from(70, Reason::point_off_curve, Reason::out_of_memory));

static_assert(count_from(0, FileError::none, FileError::empty, FileError::too_large, FileError::truncated));
static_assert(count_from(10, FileError::no_key, FileError::malformed_key, FileError::several_keys,
                         FileError::private_key, FileError::certificate, FileError::x25519, FileError::x448,
                         FileError::rsa, FileError::ecdsa, FileError::other_algorithm));
static_assert(count_from(30, FileError::no_signature, FileError::several_signatures,
                         FileError::signature_container));

static_assert(count_from(0, Target::automatic, Target::portable, Target::mulx, Target::avx512_ifma));
static_assert(count_from(0, Rules::standard, Rules::rfc8032, Rules::zip215, Rules::libsodium, Rules::openssl,
                         Rules::dalek_strict));
static_assert(count_from(0, KeySize::fastest, KeySize::compact));
static_assert(count_from(0, ContextUse::none, ContextUse::optional, ContextUse::required));
static_assert(count_from(0, SingleMethod::fastest, SingleMethod::dsm_b, SingleMethod::dsm_b_double_pre,
                         SingleMethod::qsm_b, SingleMethod::qsm_b_b_prime));
static_assert(count_from(0, Combiner::independent, Combiner::half_size));
static_assert(count_from(0, MsmMethod::automatic, MsmMethod::straus, MsmMethod::bos_coster,
                         MsmMethod::pippenger));
static_assert(count_from(0, HgcdVariant::original, HgcdVariant::lower_floor, HgcdVariant::difference));

}  // namespace released
