// The small curves as Subjects.
#include "fuzz/small_curves.hpp"

#include <ecdsa/ecdsa.hpp>
#include <halfscalar/api/verifier.hpp>

#include "trust/subject_of.hpp"

namespace halfscalar::trust {

static_assert(detail::BatchMethods<detail::EncodingOf<SmallEdDsa>, FastestPlan>::has_chunks &&
                  detail::BatchMethods<detail::EncodingOf<SmallEcdsa>, FastestPlan>::has_chunks,
              "on these curves verify_batch would only call verify_each");

constinit const Subject small_eddsa = subject_of<Verifier<SmallEdDsa>>("small EdDSA");
constinit const Subject small_ecdsa = subject_of<Verifier<SmallEcdsa>>("small ECDSA");

}  // namespace halfscalar::trust
