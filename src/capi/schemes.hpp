// The compiled verifiers behind one interface, and the objects that C holds by pointer.
#pragma once

#include <halfscalar.h>

#include <span>

#include <halfscalar/core/options.hpp>
#include <halfscalar/verify/entry.hpp>

// NOLINTBEGIN(readability-identifier-naming): these are the names of the C header.
struct halfscalar_prepared_key {
  explicit halfscalar_prepared_key(int its_scheme) noexcept : scheme(its_scheme) {}
  virtual ~halfscalar_prepared_key() = default;
  virtual halfscalar::Verdict status(halfscalar::Rules rules) const noexcept = 0;

  int scheme;
};

struct halfscalar_stream {
  virtual ~halfscalar_stream() = default;
  virtual void update(halfscalar::Bytes piece) noexcept = 0;
  virtual halfscalar::Verdict finish() noexcept = 0;

  /// Whether a piece was NULL though its size was not 0.
  bool had_bad_argument = false;
};
// NOLINTEND(readability-identifier-naming)

namespace halfscalar::capi {

enum class Method : bool { each, batch };

/// Every function requires arguments that have been checked: views that are not NULL, and prepared keys of
/// this scheme. Those that make an object give null if there is no memory.
class AnyScheme {
 public:
  virtual Verdict verify(const halfscalar_entry& entry, const Options& options) const noexcept = 0;
  virtual Verdict verify(Method method, std::span<const halfscalar_item> items, const detail::Output& out,
                         const Options& options) const noexcept = 0;
  virtual Verdict verify(Method method, std::span<const halfscalar_entry> entries, const detail::Output& out,
                         const Options& options) const noexcept = 0;
  virtual bool takes_digests() const noexcept = 0;
  virtual Verdict verify_digest(const halfscalar_key& key, Bytes digest, Bytes signature,
                                const Options& options) const noexcept = 0;
  virtual halfscalar_prepared_key* prepare(int scheme, Bytes key, KeySize size) const noexcept = 0;
  virtual halfscalar_stream* stream(const halfscalar_key& key, Bytes signature,
                                    const Options& options) const noexcept = 0;

 protected:
  ~AnyScheme() = default;
};

/// Null for an unknown number.
const AnyScheme* find_scheme(int number) noexcept;

inline bool is_view(const void* data, std::size_t size) noexcept { return data != nullptr || size == 0; }

template <class Enum>
constexpr bool same(int number, Enum value) noexcept {
  return number == static_cast<int>(value);
}

}  // namespace halfscalar::capi
