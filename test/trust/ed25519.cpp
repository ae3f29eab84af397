// Ed25519 and Sr25519 as Subjects, and the misuses that need their types. One file compiles their curve once.
#include <ed25519/ed25519.hpp>
#include <sr25519/sr25519.hpp>

#include "trust/subject_of.hpp"

namespace halfscalar::trust {

constinit const Subject ed25519 = subject_of<Ed25519>("ed25519");
constinit const Subject sr25519 = subject_of<Sr25519>("sr25519");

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

Misuse misuse_sr25519(const Sample& valid) {
  const Buffer part(1 << 20);
  const std::vector<Bytes> parts(1 << 12, part);
  return {"a message of 4 GiB", Sr25519::verify(valid.key, MessageView(parts), valid.signature),
          Reason::message_refused};
}

}  // namespace halfscalar::trust
