// Makes a Subject of a Verifier.
#pragma once

#include <forward_list>

#include "trust/subject.hpp"

namespace halfscalar::trust {

template <class V>
class EntriesOf final : public Entries {
 public:
  static std::unique_ptr<Entries> make() { return std::make_unique<EntriesOf>(); }

  std::size_t add(Bytes key, Bytes message, Bytes signature, KeyForm form) override {
    items_.push_back({key, message, signature});
    if (form != KeyForm::raw) {
      keys_.push_front(V::prepare(key, form == KeyForm::compact ? KeySize::compact : KeySize::fastest));
      items_.back().key = keys_.front();
    }
    return items_.size() - 1;
  }

  std::size_t add_beside(std::size_t index, Bytes message, Bytes signature) override {
    items_.push_back({items_[index].key, message, signature});
    return items_.size() - 1;
  }

  Verdict verify(std::size_t index, const Options& options) const override {
    return V::verify(items_[index].key, items_[index].message, items_[index].signature, options);
  }

  Verdict stream(std::size_t index, const Options& options, std::size_t repeats) const override {
    typename V::Stream pieces{items_[index].key, items_[index].signature, options};
    for (std::size_t i = 0; i < repeats; ++i) pieces.update(items_[index].message);
    return pieces.finish();
  }

  Verdict verify_each(const Picks& picks, std::span<Verdict> out, const Options& options) const override {
    return V::verify_each(picked(picks), out, options);
  }

  Verdict verify_batch(const Picks& picks, std::span<Verdict> out, const Options& options) const override {
    return V::verify_batch(picked(picks), out, options);
  }

  Verdict verify_batch(const Picks& picks, const Options& options) const override {
    return V::verify_batch(picked(picks), options);
  }

 private:
  std::vector<typename V::Item> picked(const Picks& picks) const {
    std::vector<typename V::Item> items(picks.size());
    for (std::size_t i = 0; i < picks.size(); ++i) items[i] = items_[picks[i]];
    return items;
  }

  std::vector<typename V::Item> items_;
  std::forward_list<typename V::PreparedKey> keys_;
};

template <class V>
constexpr Subject subject_of(const char* name) {
  return {name, V::key_size, V::signature_size, &EntriesOf<V>::make, &V::workspace_size};
}

}  // namespace halfscalar::trust
