// What bench/profile.cpp works on: Ed25519 signatures, as a batch holds them when it comes to its sum.
#pragma once

#include <ed25519/ed25519.hpp>

#include "runners.hpp"

namespace halfscalar::bench {

struct Stages {
  using Scheme = Ed25519::Scheme;
  using E = detail::EncodingOf<Scheme>;
  using Chunk = detail::Chunk<E>;
  static constexpr std::size_t size = 1024;

  const Corpus& signatures = corpus({});
  Items<Ed25519> raw{signatures, {}};
  detail::ItemList<Scheme> list = detail::ItemList<Scheme>::of(raw.items);
  detail::EntrySource<E> source{nullptr, &list, {}, {}, {}};
  std::vector<std::byte> memory = std::vector<std::byte>(Chunk::cost(MsmMethod::automatic, size, 1));
  Chunk chunk = Chunk::in({memory.data(), memory.size()}, MsmMethod::automatic, size, 1);
  /// Where the entries are read again.
  std::vector<detail::Entry<E>> entries = std::vector<detail::Entry<E>>(size);

  const detail::Claim<E>& claim(std::size_t i) const { return chunk.entries[i].claim; }
};

}  // namespace halfscalar::bench
