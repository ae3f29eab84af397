// For clang's -verify: each marked line must draw its warning, and no other line any.
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <ed25519/ed25519.hpp>

using halfscalar::Bytes, halfscalar::Ed25519, halfscalar::MessageView;

struct Slice {
  const char* data() const;
  std::size_t size() const;
};

std::string serialize();
std::array<unsigned char, 32> digest();
std::vector<Bytes> list_parts();
Slice slice();

void dangling() {
  const Bytes of_string = serialize();   // expected-warning {{destroyed}}
  const Bytes of_array = digest();       // expected-warning {{destroyed}}
  const MessageView whole{serialize()};  // expected-warning {{destroyed}}
}

Ed25519::Item sound(std::vector<Ed25519::Item>& items, Ed25519::Batch& batch, const std::string& key,
                    Bytes signature, std::string_view view) {
  const Bytes of_view = std::string_view(key), of_span = std::span(key), of_slice = slice();
  const MessageView whole{signature};
  items.push_back({key, std::string_view(key).substr(1), slice()});
  items.push_back(Ed25519::Item{view, signature, Bytes{key.data(), 1}});
  items[0] = {view, signature, signature};
  batch.add(digest(), serialize(), signature);
  (void)Ed25519::verify(digest(), serialize(), signature);
  (void)Ed25519::verify(key, MessageView(list_parts()), signature);
  return {view, view, signature};
}

Ed25519::Item sound_parts(Bytes key, Bytes message, std::span<const Bytes> parts) {
  if (parts.empty()) return {key, MessageView(message), key};
  return {key, MessageView(parts), key};
}
