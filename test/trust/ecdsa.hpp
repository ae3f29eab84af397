// ECDSA on digests as Subjects, and the checks of it that need no library.
#pragma once

#include <array>

#include "trust/tables.hpp"

namespace halfscalar::trust {

struct EcdsaSubject : Subject {
  /// As the edge table names them; the other forms are "recoverable" and "lax_der".
  const char *curve, *form;
};

/// Between them, these four reach every check.
extern const EcdsaSubject p256, p256_der, secp256k1_v, secp256k1_lax;
extern const EcdsaSubject p384, p384_der, p521, p521_der, secp256k1, secp256k1_der;

/// Recovery on secp256k1.
struct RecoveryItem {
  Bytes digest, signature;
};
using RecoveredKey = std::array<std::uint8_t, 65>;
Verdict recover(const RecoveryItem& item, RecoveredKey& key, const Options& options);
Verdict recover_each(const std::vector<RecoveryItem>& items, std::span<RecoveredKey> keys,
                     std::span<Verdict> out, const Options& options);

/// Its first row is valid under its first rules.
Table ecdsa_table(const EcdsaSubject& subject);

/// Each signature comes four times, once for each v. A row's key is empty if there is none.
Table recovery_table();

// A wrong verdict ends the program.

/// Every row under every rule set, through every call, and in every lane.
void check_ecdsa_table(const EcdsaSubject& subject);
/// Each refusal has its reason and names its cause.
void check_ecdsa_refusals();
/// A combination of recoverable signatures hides no culprit.
void check_ecdsa_batches();
void check_recovery();

}  // namespace halfscalar::trust
