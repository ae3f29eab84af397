// The search of real_library.hpp, by the dynamic linker's own functions.
#include "real_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <climits>
#include <cstdint>
#include <cstdio>
#include <span>

#include "../drop_in/process.hpp"

const char* const halfscalar::drop_in::name = "halfscalar override";

namespace halfscalar::overriding {
namespace {

/// A loaded object. The program itself has an empty path.
struct Object {
  char path[PATH_MAX];
  bool holds_caller;
};

/// Describes the object at this place in the order of loading, if there is one. It copies the path out, since
/// dlopen must not run within dl_iterate_phdr.
bool describe(Object& object, std::size_t place, const void* caller) noexcept {
  struct Query {
    Object& object;
    std::size_t to_skip;
    std::uintptr_t caller;
  } query{object, place, reinterpret_cast<std::uintptr_t>(caller)};
  const auto visit = [](dl_phdr_info* info, std::size_t, void* data) {
    Query& asked = *static_cast<Query*>(data);
    if (asked.to_skip-- != 0) return 0;
    std::snprintf(asked.object.path, sizeof asked.object.path, "%s", info->dlpi_name);
    asked.object.holds_caller = false;
    for (const auto& segment : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
      if (segment.p_type == PT_LOAD && asked.caller - (info->dlpi_addr + segment.p_vaddr) < segment.p_memsz)
        asked.object.holds_caller = true;
    }
    return 1;
  };
  return dl_iterate_phdr(visit, &query) != 0;
}

/// Null for no symbol. It leaves no error for the program's next dlerror.
void* look_up(void* handle, const char* name) noexcept {
  void* const address = dlsym(handle, name);
  if (address == nullptr) dlerror();
  return address;
}

void* open_loaded(const char* path) noexcept {
  void* const handle = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) dlerror();
  return handle;
}

}  // namespace

/// None for an address of ours.
Library Library::holding(void* address) noexcept {
  Dl_info theirs{}, ours{};
  Library library;
  if (address == nullptr || dladdr(address, &theirs) == 0 || dladdr(drop_in::name, &ours) == 0)
    return library;
  if (theirs.dli_fbase == ours.dli_fbase) return library;
  library.handle_ = open_loaded(theirs.dli_fname);
  library.base_ = theirs.dli_fbase;
  return library;
}

void* Library::address_of(const char* name) const noexcept {
  void* const address = handle_ != nullptr ? look_up(handle_, name) : nullptr;
  Dl_info info{};
  return address != nullptr && dladdr(address, &info) != 0 && info.dli_fbase == base_ ? address : nullptr;
}

Library Library::defining(const char* name, const void* caller) noexcept {
  if (const Library next = holding(look_up(RTLD_NEXT, name))) return next;
  // The caller and what it depends on come first. After a tail call, the caller seems to be somebody else.
  for (const bool takes_any : {false, true}) {
    Object object;
    for (std::size_t place = 0; describe(object, place, caller); ++place) {
      if (object.path[0] == '\0' || !(takes_any || object.holds_caller)) continue;
      void* const handle = open_loaded(object.path);
      if (handle == nullptr) continue;
      const Library found = holding(look_up(handle, name));
      // The caller stays loaded too, so that no other code comes to have its address.
      if (!object.holds_caller) dlclose(handle);
      if (found) return found;
    }
  }
  return {};
}

}  // namespace halfscalar::overriding
