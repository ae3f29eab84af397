// Finds the library that a call would have reached without us.
//
// It may come late or never, and there may be several: an interpreter's modules can each bring their own,
// where RTLD_NEXT does not look. So, like the dynamic linker, we bind each caller once, when it first calls.
// Only that call takes the linker's locks.
#pragma once

#include <atomic>
#include <new>

namespace halfscalar::overriding {

/// A loaded library, or none. Whatever is found stays loaded.
class Library {
 public:
  /// The one whose function of this name the code at `caller` would get, or failing that any that has one.
  static Library defining(const char* name, const void* caller) noexcept;

  explicit operator bool() const noexcept { return handle_ != nullptr; }

  /// Sets the function, to null unless this very library defines it, and returns whether it does.
  template <class Function>
  bool find(Function*& function, const char* name) const noexcept {
    function = reinterpret_cast<Function*>(address_of(name));
    return function != nullptr;
  }

 private:
  static Library holding(void* address) noexcept;
  void* address_of(const char* name) const noexcept;

  void* handle_ = nullptr;
  const void* base_ = nullptr;
};

/// What each call site of one function is bound to. A Binding is made from a Library, which may be none.
template <class Binding>
class Bindings {
 public:
  constexpr explicit Bindings(const char* name) noexcept : name_(name) {}

  Binding of(const void* caller) noexcept {
    const Site* site = newest_.load(std::memory_order_acquire);
    while (site != nullptr && site->caller != caller) site = site->next;
    if (site != nullptr) return site->binding;

    const Binding binding(Library::defining(name_, caller));
    // Sites never change and are never freed, so readers need no lock.
    if (auto* const made = new (std::nothrow) Site{caller, binding}) {
      while (!newest_.compare_exchange_weak(made->next, made)) continue;
    }
    return binding;
  }

 private:
  struct Site {
    const void* caller;
    Binding binding;
    const Site* next = nullptr;
  };

  const char* name_;
  std::atomic<const Site*> newest_ = nullptr;
};

}  // namespace halfscalar::overriding
