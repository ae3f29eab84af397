// Ed25519 as a Subject, and the misuses that need its types.
#include <ed25519/ed25519.hpp>

#include "trust/subject_of.hpp"

namespace halfscalar::trust {

constinit const Subject ed25519 = subject_of<Ed25519>("ed25519");

std::vector<Misuse> misuse_ed25519(const Sample& valid) {
  const auto& [key, message, signature] = valid;
  Ed25519::PreparedKey moved = Ed25519::prepare(key, KeySize::compact);
  const Ed25519::KeyRef stale = moved;
  Ed25519::Stream overtaken{stale, signature}, finished{key, signature};
  const Ed25519::PreparedKey owner = std::move(moved);
  overtaken.update(message);
  finished.update(message);
#ifdef WITH_PAPER_PLAN  // It doubles the compile time.
  Buffer above = signature, below = signature;
  ++above[32], --below[32];
  const Ed25519::Item cancelling[] = {{key, message, above}, {key, message, below}};
#endif
  return {
#ifdef WITH_PAPER_PLAN
      {"errors that cancel", Ed25519::With<PaperPlan>::verify_batch(cancelling), Reason::mismatch},
#endif
      {"a moved key", Ed25519::verify(stale, message, signature), Reason::key_moved},
      {"a key moved during a stream", overtaken.finish(), Reason::key_moved},
      {"a stream's first finish", finished.finish(), Reason::valid},
      {"a stream's second finish", finished.finish(), Reason::stream_finished},
      {"no context", Ed25519ctx::verify(key, message, signature), Reason::context_required},
      {"a short digest", Ed25519ph::verify_digest(key, key, signature), Reason::digest_size},
  };
}

}  // namespace halfscalar::trust
