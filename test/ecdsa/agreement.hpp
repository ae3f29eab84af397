// Puts samples through every call on every target.
#pragma once

#include <gtest/gtest.h>

#include "ecdsa/oracle.hpp"

namespace halfscalar::trust {

struct Judged {
  Sample sample;
  bool valid;
};

/// Every third key is prepared. The bulk calls run as three tasks.
void expect_agreement(const Subject& subject, const std::vector<Judged>& samples, Rules rules);

/// Signatures of messages of many lengths by a few signers, some with a bit changed, and OpenSSL's verdicts.
/// `hash` is null if the message is the digest.
std::vector<Judged> fresh_samples(const OpenSslCurve& curve, const char* hash, bool der, unsigned count);

}  // namespace halfscalar::trust
