// The numbers of the C header, and what each means in C++.
#pragma once

#include <iterator>

#include "../compiled/any_scheme.hpp"
#include "arguments.hpp"

namespace halfscalar::capi {

using compiled::Algorithm, compiled::HashChoice;

static_assert(same(HALFSCALAR_RULES_STANDARD, Rules::standard) &&
              same(HALFSCALAR_RULES_RFC8032, Rules::rfc8032) &&
              same(HALFSCALAR_RULES_ZIP215, Rules::zip215) &&
              same(HALFSCALAR_RULES_LIBSODIUM, Rules::libsodium) &&
              same(HALFSCALAR_RULES_OPENSSL, Rules::openssl) &&
              same(HALFSCALAR_RULES_DALEK_STRICT, Rules::dalek_strict) &&
              same(HALFSCALAR_RULES_LIBSECP256K1, Rules::libsecp256k1));
static_assert(same(HALFSCALAR_VALID, Reason::valid) && same(HALFSCALAR_UNCHECKED, Reason::unchecked) &&
              same(HALFSCALAR_STREAM_FINISHED, Reason::stream_finished) &&
              same(HALFSCALAR_UNSUPPORTED_TARGET, Reason::unsupported_target) &&
              same(HALFSCALAR_UNSUPPORTED_RULES, Reason::unsupported_rules) &&
              same(HALFSCALAR_CONTEXT_TOO_LONG, Reason::context_too_long) &&
              same(HALFSCALAR_CONTEXT_NOT_ALLOWED, Reason::context_not_allowed) &&
              same(HALFSCALAR_CONTEXT_REQUIRED, Reason::context_required) &&
              same(HALFSCALAR_DIGEST_SIZE, Reason::digest_size) &&
              same(HALFSCALAR_EMPTY_BATCH, Reason::empty_batch) &&
              same(HALFSCALAR_KEY_SIZE, Reason::key_size) &&
              same(HALFSCALAR_KEY_ENCODING, Reason::key_encoding) &&
              same(HALFSCALAR_KEY_ORDER, Reason::key_order) &&
              same(HALFSCALAR_SIGNATURE_SIZE, Reason::signature_size) &&
              same(HALFSCALAR_S_OUT_OF_RANGE, Reason::s_out_of_range) &&
              same(HALFSCALAR_R_ENCODING, Reason::r_encoding) && same(HALFSCALAR_R_ORDER, Reason::r_order) &&
              same(HALFSCALAR_MISMATCH, Reason::mismatch) &&
              same(HALFSCALAR_SIGNATURE_ENCODING, Reason::signature_encoding) &&
              same(HALFSCALAR_R_OUT_OF_RANGE, Reason::r_out_of_range) &&
              same(HALFSCALAR_S_HIGH, Reason::s_high) && same(HALFSCALAR_RECOVERY_ID, Reason::recovery_id) &&
              same(HALFSCALAR_MESSAGE_REFUSED, Reason::message_refused) &&
              same(HALFSCALAR_OUT_OF_MEMORY, Reason::out_of_memory));
static_assert(same(HALFSCALAR_TABLE_FASTEST, KeySize::fastest) &&
              same(HALFSCALAR_TABLE_COMPACT, KeySize::compact));
static_assert(same(HALFSCALAR_TARGET_AUTOMATIC, Target::automatic) &&
              same(HALFSCALAR_TARGET_PORTABLE, Target::portable) &&
              same(HALFSCALAR_TARGET_MULX, Target::mulx) &&
              same(HALFSCALAR_TARGET_AVX512_IFMA, Target::avx512_ifma) &&
              same(HALFSCALAR_TARGET_AVX2, Target::avx2) &&
              same(HALFSCALAR_TARGET_AVX512_FMA, Target::avx512_fma) &&
              same(HALFSCALAR_TARGET_UMULH, Target::umulh) && same(HALFSCALAR_TARGET_NEON, Target::neon));
static_assert(same(HALFSCALAR_HASH_USUAL, HashChoice::usual) &&
              same(HALFSCALAR_HASH_SHA256, HashChoice::sha256) &&
              same(HALFSCALAR_HASH_SHA384, HashChoice::sha384) &&
              same(HALFSCALAR_HASH_SHA512, HashChoice::sha512));
static_assert(HALFSCALAR_RECOVERED_KEY_SIZE == compiled::recovered_key_size);

/// Null unless the two numbers name a scheme of this build.
inline const compiled::AnyScheme* find_scheme(int number, int hash) noexcept {
  using enum Algorithm;
  constexpr EcdsaForm der = EcdsaForm::der;
  // In the order of the numbers, from 1.
  static constexpr compiled::SchemeName names[] = {{ed25519},
                                                   {ed25519ctx},
                                                   {ed25519ph},
                                                   {ed448},
                                                   {ed448ph},
                                                   {bip340},
                                                   {sr25519},
                                                   {ecdsa_p256},
                                                   {ecdsa_p256, der},
                                                   {ecdsa_p384},
                                                   {ecdsa_p384, der},
                                                   {ecdsa_p521},
                                                   {ecdsa_p521, der},
                                                   {ecdsa_secp256k1},
                                                   {ecdsa_secp256k1, der},
                                                   {ecdsa_secp256k1, EcdsaForm::recoverable},
                                                   {ecdsa_secp256k1, EcdsaForm::lax_der}};
  static_assert(std::size(names) == HALFSCALAR_ECDSA_SECP256K1_LAX_DER);
  const int plain = number & ~HALFSCALAR_PREHASHED;
  const bool prehashed = plain != number;
  if (plain < 1 || plain > std::ssize(names) || hash < 0 || hash > (prehashed ? 0 : HALFSCALAR_HASH_SHA512))
    return nullptr;
  compiled::SchemeName name = names[plain - 1];
  name.hash = prehashed ? HashChoice::prehashed : static_cast<HashChoice>(hash);
  // The users of this form agree on no hash.
  if (name.form == EcdsaForm::recoverable && name.hash == HashChoice::usual) return nullptr;
  return compiled::find_scheme(name);
}

inline int number_of(Verdict verdict) noexcept { return static_cast<int>(verdict.reason()); }

inline bool is_rules(int number) noexcept { return number >= 0 && number <= HALFSCALAR_RULES_LIBSECP256K1; }

}  // namespace halfscalar::capi
