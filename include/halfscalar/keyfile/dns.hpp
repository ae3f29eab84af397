// DNSKEY records (RFC 4034 and 5011), as a zone file (RFC 1035, section 5.1) and dig write them:
//
//   [owner] [ttl] [class] DNSKEY flags protocol algorithm base64... [; comment]
#pragma once

#include <halfscalar/keyfile/kinds.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// The tokens of a zone file, record by record. Only LF ends a line, and only outside parentheses a record.
struct DnsTokens {
  Cursor at;
  bool in_parentheses = false;

  /// A web page may have made the spaces no-break spaces.
  static bool is_blank(unsigned c) noexcept { return c <= ' ' || c == 0xc2 || c == 0xa0; }

  /// Empty at the end of a record.
  Cursor take() noexcept {
    for (; !at.done() && (at.code() != '\n' || in_parentheses); ++at) {
      if (*at == ';') at.take_while([](unsigned c) { return c != '\n'; });
      if (*at == '(' || *at == ')') in_parentheses = *at == '(';
      if (!is_blank(at.code()) && !is_one_of(*at, "()")) break;
      if (at.code() == '\n' && !in_parentheses) break;
    }
    bool quoted = false, escaped = false;
    return at.take_while([&](unsigned c) {
      const bool goes_on = quoted || escaped || (!is_blank(c) && c != ';' && c != '(' && c != ')');
      quoted = quoted != (c == '"' && !escaped), escaped = c == '\\' && !escaped;
      return goes_on;
    });
  }
};

/// The value of up to five decimal digits, or -1.
inline int dns_number(Cursor token) noexcept {
  int value = token.done() ? -1 : 0;
  for (; !token.done() && value >= 0; ++token)
    value = is_digit(*token) && value < 10000 ? 10 * value + (*token - '0') : -1;
  return value;
}

inline constexpr int dns_zone_flag = 256, dns_revoke_flag = 128;

/// Gives not_mine() for a record of another type. `dig +short` prints a record from its flags on.
HALFSCALAR_NOINLINE KeyRecord read_dns_record(DnsTokens& tokens, int& flags) noexcept {
  const bool is_indented = *tokens.at == ' ';
  Cursor token = tokens.take();
  const auto is_type = [&] { return token.is_among({"dnskey", "cdnskey"}); };
  DnsTokens ahead = tokens;
  const auto is_long = [](const Cursor& value) { return value.end() >= value.position() + 40; };
  const bool is_short = dns_number(token) >= 0 && ahead.take().equals("3") && dns_number(ahead.take()) >= 0 &&
                        is_long(ahead.take());
  if (!is_short) {
    if (!is_type() && (!is_indented || token.contains(".") || token.equals("@"))) token = tokens.take();
    while (is_digit(*token) || token.equals("in")) token = tokens.take();
    if (!is_type()) return not_mine();
    token = tokens.take();
  }
  flags = dns_number(token);
  const Cursor protocol = tokens.take(), algorithm = tokens.take();
  if (flags < 0 || dns_number(protocol) < 0) return not_mine();

  char base64[1024];
  size_t size = 0;
  while (!(token = tokens.take()).done())
    token.spell([&](char c) { base64[size < sizeof base64 - 1 ? size++ : size] = c; });
  const Text joined({base64, size});
  const Blob blob = decode_base64(Cursor(joined, Escapes::none));
  KeyRecord key =
      refuse(algorithm.is_among({"5", "7", "8", "10"}) ? FileError::rsa : FileError::other_algorithm);
  for (const Kind& kind : kinds) {
    if (!algorithm.is_among({kind.dnssec, kind.dnssec_mnemonic})) continue;
    const string_view bytes = blob.start();
    key = !blob.is_whole() || tokens.in_parentheses || bytes.size() != (kind.is_ecdsa ? 2 : 1) * kind.width
              ? refuse(FileError::malformed_key)
          : kind.is_ecdsa
              ? make_key(kind, KeyForm::dns, bytes.substr(0, kind.width), bytes.substr(kind.width))
              : make_key(kind, KeyForm::dns, bytes);
  }
  key.form = KeyForm::dns, key.names_hash = true;
  if (!protocol.equals("3")) restrict_key(key, "The DNSKEY's protocol is not 3.");
  if (flags > 0xffff || (flags & dns_zone_flag) == 0)
    restrict_key(key, "The DNSKEY's flags do not make it a zone key.");
  return key;
}

/// Calls found(key, whether it is revoked) for each DNSKEY.
template <class Found>
void for_each_dnskey(const Text& text, Found found) {
  for (DnsTokens tokens{Cursor(text, Escapes::none)}; !tokens.at.done(); ++tokens.at) {
    int flags = 0;
    if (const KeyRecord key = read_dns_record(tokens, flags); is_known(key))
      found(key, (flags & dns_revoke_flag) != 0);
    while (!tokens.take().done()) continue;
  }
}

}  // namespace HALFSCALAR_DETAIL::keyfile
