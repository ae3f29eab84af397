// Merlin transcripts (https://merlin.cool), on the three operations of STROBE-128 that a verifier needs.
//
// STROBE is a duplex on Keccak-f[1600] with a rate of 166 bytes. An operation starts with two bytes: where
// in this block the one before it began, and its flags. A block ends with where its last operation began.
#pragma once

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/hash/keccak.kernel.hpp>

namespace HALFSCALAR_DETAIL {

class Merlin {
 public:
  /// A message's size is written in four bytes.
  static constexpr u64 longest_message = 0xffffffff;

  template <size_t N>
  explicit Merlin(const char (&protocol)[N]) noexcept {
    static const Merlin fresh;
    *this = fresh;
    append("dom-sep", Bytes{protocol, N - 1});
  }

  template <size_t N>
  void append(const char (&label)[N], Bytes message) noexcept {
    begin_message(label, message.size());
    absorb(message);
  }

  /// Pass the message's bytes to `absorb` next. Requires: size <= longest_message.
  template <size_t N>
  void begin_message(const char (&label)[N], u64 size) noexcept {
    frame(Bytes{label, N - 1}, size);
    begin(application);
  }

  HALFSCALAR_INLINE void absorb(Bytes bytes) noexcept {
    const u8* data = bytes.data();
    size_t left = bytes.size();
    while (left >= rate - position_) {
      const size_t taken = rate - position_;
      std::memcpy(block_ + position_, data, taken);
      position_ = rate, data += taken, left -= taken;
      end_block();
    }
    copy_bytes(block_ + position_, data, left);
    position_ += left;
  }

  /// This ends the transcript.
  template <size_t N, size_t Size>
  void challenge(const char (&label)[N], u8 (&out)[Size]) noexcept {
    static_assert(Size % 8 == 0 && Size < rate);
    frame(Bytes{label, N - 1}, Size);
    begin(inbound | application | cipher);
    if (position_ != 0) end_block();
    for (size_t i = 0; i < Size / 8; ++i) store_word<Endian::little>(out + 8 * i, state_[i]);
  }

 private:
  static constexpr size_t rate = 166;
  static constexpr u8 inbound = 1, application = 2, cipher = 4, meta = 16;

  /// What every transcript starts from.
  Merlin() noexcept {
    constexpr char start[] = "\x01\xa8\x01\x00\x01\x60STROBEv1.0.2", protocol[] = "Merlin v1.0";
    std::memcpy(block_, start, sizeof start - 1);
    permute();
    begin(meta | application);
    absorb(Bytes{protocol, sizeof protocol - 1});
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

  HALFSCALAR_NOINLINE void end_block() noexcept {
    block_[position_] = began_, block_[position_ + 1] = 0x04;
    block_[rate + 1] |= 0x80;
    permute();
  }

  void permute() noexcept {
    for (size_t i = 0; i < sizeof block_ / 8; ++i) state_[i] ^= load_word<Endian::little>(block_ + 8 * i);
    portable::keccak_permute(state_);
    std::memset(block_, 0, sizeof block_);
    position_ = 0, began_ = 0;
  }

  u64 state_[25] = {};
  /// What has been absorbed since the last permutation, and then zeros.
  u8 block_[rate + 2] = {};
  size_t position_ = 0;
  /// Where in this block the last operation began, plus 1; or 0 if it began in an earlier one.
  u8 began_ = 0;
};

}  // namespace HALFSCALAR_DETAIL
