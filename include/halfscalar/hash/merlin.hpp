// Merlin transcripts (https://merlin.cool), on the three operations of STROBE-128 that a verifier needs.
//
// STROBE is a duplex on Keccak-f[1600] with a rate of 166 bytes. An operation starts with two bytes: where
// in this block the one before it began, and its flags. A block ends with where its last operation began.
// Until the challenge no byte depends on the state, so full blocks wait, and several transcripts can then
// be permuted together: see merlin.kernel.hpp.
#pragma once

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/core/once.hpp>
#include <halfscalar/hash/keccak.kernel.hpp>
#include <halfscalar/integer/fixed_int.hpp>

namespace HALFSCALAR_DETAIL {

/// A Keccak state, and the blocks that it has yet to absorb.
struct WaitingBlocks {
  static constexpr size_t words = 21, capacity = 4;
  u64 state[25];
  u8 block[capacity][8 * words];
  size_t count;

  u64 word(size_t index, size_t i) const noexcept { return load_word<Endian::little>(block[index] + 8 * i); }

  HALFSCALAR_NOINLINE void catch_up() noexcept {
    for (size_t index = 0; index < count; ++index) {
      for (size_t i = 0; i < words; ++i) state[i] ^= word(index, i);
      portable::keccak_permute(state);
    }
    count = 0;
  }
};

/// Call `start`, then append messages, then `end` and `challenge`.
class Merlin {
 public:
  /// A message's size is written in four bytes.
  static constexpr u64 longest_message = 0xffffffff;

  template <size_t N>
  HALFSCALAR_INLINE void start(const char (&protocol)[N]) noexcept {
    const WaitingBlocks& strobe = remembered<&initial_state>();
    constexpr char version[] = "Merlin v1.0";
    std::memcpy(sponge_.state, strobe.state, sizeof strobe.state);
    sponge_.count = 0;
    open_block();
    begin(meta | application);
    absorb(text(version));
    append("dom-sep", text(protocol));
  }

  template <size_t N>
  HALFSCALAR_INLINE void append(const char (&label)[N], Bytes message) noexcept {
    begin_message(label, message.size());
    absorb(message);
  }

  template <size_t N, size_t M>
  HALFSCALAR_INLINE void append(const char (&label)[N], const char (&message)[M]) noexcept {
    append(label, text(message));
  }

  /// Pass the message's bytes to `absorb` next. Requires: size <= longest_message.
  template <size_t N>
  HALFSCALAR_INLINE void begin_message(const char (&label)[N], u64 size) noexcept {
    frame(text(label), size);
    begin(application);
  }

  HALFSCALAR_INLINE void absorb(Bytes bytes) noexcept {
    if (bytes.size() >= rate - position_) return absorb_across_blocks(bytes);
    copy_bytes(sponge_.block[sponge_.count] + position_, bytes.data(), bytes.size());
    position_ += bytes.size();
  }

  /// Asks for a challenge of 64 bytes.
  template <size_t N>
  HALFSCALAR_INLINE void end(const char (&label)[N]) noexcept {
    frame(text(label), 64);
    begin(inbound | application | cipher);
    if (position_ != 0) close_block();
  }

  /// The 64 bytes, as a little-endian integer.
  FixedInt<8> challenge() noexcept {
    sponge_.catch_up();
    FixedInt<8> out{};
    for (size_t i = 0; i < 8; ++i) out.limbs[i] = sponge_.state[i];
    return out;
  }

  WaitingBlocks& sponge() noexcept { return sponge_; }

 private:
  static constexpr size_t rate = 166;
  static constexpr u8 inbound = 1, application = 2, cipher = 4, meta = 16;

  template <size_t N>
  static constexpr Bytes text(const char (&literal)[N]) noexcept {
    return {literal, N - 1};
  }

  static WaitingBlocks initial_state() noexcept {
    constexpr char first_block[] = "\x01\xa8\x01\x00\x01\x60STROBEv1.0.2";
    WaitingBlocks sponge{{}, {}, 1};
    std::memcpy(sponge.block[0], first_block, sizeof first_block - 1);
    sponge.catch_up();
    return sponge;
  }

  HALFSCALAR_INLINE void frame(Bytes label, u64 size) noexcept {
    u8 size_bytes[4];
    store_word<Endian::little>(size_bytes, static_cast<u32>(size));
    begin(meta | application);
    absorb(label);
    absorb(Bytes{size_bytes});
  }

  HALFSCALAR_INLINE void begin(u8 flags) noexcept {
    const u8 header[2] = {began_, flags};
    began_ = static_cast<u8>(position_ + 1);
    absorb(Bytes{header});
  }

  HALFSCALAR_NOINLINE void absorb_across_blocks(Bytes bytes) noexcept {
    for (size_t done = 0; done < bytes.size();) {
      const size_t taken = min_of(bytes.size() - done, rate - position_);
      std::memcpy(sponge_.block[sponge_.count] + position_, bytes.data() + done, taken);
      position_ += taken, done += taken;
      if (position_ < rate) return;
      close_block();
      if (sponge_.count == WaitingBlocks::capacity) sponge_.catch_up();
      open_block();
    }
  }

  void open_block() noexcept {
    std::memset(sponge_.block[sponge_.count], 0, sizeof sponge_.block[0]);
    position_ = 0, began_ = 0;
  }

  void close_block() noexcept {
    u8* const block = sponge_.block[sponge_.count++];
    block[position_] = began_, block[position_ + 1] = 0x04;
    block[rate + 1] |= 0x80;
  }

  WaitingBlocks sponge_;
  /// In the block that follows those that wait.
  size_t position_;
  /// Where in that block the last operation began, plus 1; or 0 if it began in an earlier one.
  u8 began_;
};

}  // namespace HALFSCALAR_DETAIL
