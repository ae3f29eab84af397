// The provider's entry point. It finds the default provider, and lists what we offer in its place.
#include <cstring>
#include <new>

#include <halfscalar/core/config.hpp>

#include "instance.hpp"

namespace halfscalar::provider {
namespace {

// Of the core.
constexpr Slot<OSSL_FUNC_provider_register_child_cb_fn> watch{OSSL_FUNC_PROVIDER_REGISTER_CHILD_CB};
constexpr Slot<OSSL_FUNC_provider_deregister_child_cb_fn> stop_watching{
    OSSL_FUNC_PROVIDER_DEREGISTER_CHILD_CB};
constexpr Slot<OSSL_FUNC_provider_name_fn> name_of{OSSL_FUNC_PROVIDER_NAME};
constexpr Slot<OSSL_FUNC_provider_get0_provider_ctx_fn> its_context{OSSL_FUNC_PROVIDER_GET0_PROVIDER_CTX};
constexpr Slot<OSSL_FUNC_provider_get0_dispatch_fn> its_functions{OSSL_FUNC_PROVIDER_GET0_DISPATCH};
constexpr Slot<OSSL_FUNC_provider_up_ref_fn> hold{OSSL_FUNC_PROVIDER_UP_REF},
    release{OSSL_FUNC_PROVIDER_FREE};
// Of a provider.
constexpr Slot<OSSL_FUNC_provider_query_operation_fn> query{OSSL_FUNC_PROVIDER_QUERY_OPERATION};
constexpr Slot<OSSL_FUNC_provider_get_capabilities_fn> capabilities{OSSL_FUNC_PROVIDER_GET_CAPABILITIES};
constexpr Slot<OSSL_FUNC_provider_gettable_params_fn> listed_facts{OSSL_FUNC_PROVIDER_GETTABLE_PARAMS};
constexpr Slot<OSSL_FUNC_provider_get_params_fn> facts{OSSL_FUNC_PROVIDER_GET_PARAMS};
constexpr Slot<OSSL_FUNC_provider_teardown_fn> teardown{OSSL_FUNC_PROVIDER_TEARDOWN};

const OSSL_ALGORITHM* default_algorithms(const Instance& instance, int operation) noexcept {
  int must_not_cache = 0;
  return instance.default_provider[query](instance.default_context, operation, &must_not_cache);
}

/// Appends this kind of key to our lists, unless OpenSSL was built without it.
template <Kind K>
void offer(Instance& instance, std::size_t& count, const char* key_name,
           const char* signature_name) noexcept {
  const OSSL_ALGORITHM* const keys = find_algorithm(default_algorithms(instance, OSSL_OP_KEYMGMT), key_name);
  const OSSL_ALGORITHM* const signature =
      find_algorithm(default_algorithms(instance, OSSL_OP_SIGNATURE), signature_name);
  if (keys == nullptr || signature == nullptr) return;
  instance.originals[static_cast<std::size_t>(K)] = {{keys->implementation}, {signature->implementation}};
  stand_in_for_keys<K>(instance.key_tables[count], instance.of(K).keys);
  stand_in_for_signature<K>(instance.signature_tables[count], instance.of(K).signature);
  // Only the signatures have the property that openssl.cnf prefers. OpenSSL ignores one without a dot.
  instance.key_managers[count] = {keys->algorithm_names, "provider=halfscalar",
                                  instance.key_tables[count].table(), keys->algorithm_description};
  instance.signatures[count] = {signature->algorithm_names, "provider=halfscalar,halfscalar.verify=yes",
                                instance.signature_tables[count].table(), "halfscalar's verification"};
  ++count;
}

/// OpenSSL calls this, under a lock, for each provider that is active or becomes so.
int on_provider(const OSSL_CORE_HANDLE* other, void* provider_context) {
  Instance& instance = *static_cast<Instance*>(provider_context);
  const Functions core = instance.core;
  if (instance.default_handle != nullptr || std::strcmp(core[name_of](other), "default") != 0) return 1;
  if (core[hold](other, 0) == 0) return 1;
  instance.default_provider = {core[its_functions](other)};
  instance.default_context = core[its_context](other);
  instance.digests = default_algorithms(instance, OSSL_OP_DIGEST);
  std::size_t count = 0;
  offer<Kind::ec>(instance, count, "EC", "ECDSA");
  offer<Kind::ed25519>(instance, count, "ED25519", "ED25519");
  offer<Kind::ed448>(instance, count, "ED448", "ED448");
  instance.default_handle = other;
  return 1;
}

/// Until the default provider is there we offer nothing, and have OpenSSL ask again.
const OSSL_ALGORITHM* our_algorithms(void* provider_context, int operation, int* must_not_cache) {
  const Instance& instance = instance_of(provider_context);
  const bool is_ready = instance.default_handle != nullptr;
  *must_not_cache = is_ready ? 0 : 1;
  if (is_ready && operation == OSSL_OP_KEYMGMT) return instance.key_managers;
  return is_ready && operation == OSSL_OP_SIGNATURE ? instance.signatures : nullptr;
}

/// libssl 3.0 keeps a TLS group only if the provider that names it also wins the fetch of its key manager,
/// which ours may. So we name the default provider's groups on EC keys too.
int our_capabilities(void* provider_context, const char* capability, OSSL_CALLBACK* callback,
                     void* argument) {
  const Instance& instance = instance_of(provider_context);
  if (instance.default_handle == nullptr || std::strcmp(capability, "TLS-GROUP") != 0) return 1;
  struct Listener {
    OSSL_CALLBACK* callback;
    void* argument;
  } listener{callback, argument};
  const auto filter = [](const OSSL_PARAM* group, void* to) {
    for (const OSSL_PARAM* param = group; param->key != nullptr; ++param) {
      if (std::strcmp(param->key, OSSL_CAPABILITY_TLS_GROUP_ALG) == 0 &&
          std::strcmp(static_cast<const char*>(param->data), "EC") == 0)
        return static_cast<Listener*>(to)->callback(group, static_cast<Listener*>(to)->argument);
    }
    return 1;
  };
  return instance.default_provider[capabilities](instance.default_context, capability, filter, &listener);
}

const OSSL_PARAM* list_our_facts(void*) {
  static const OSSL_PARAM list[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, nullptr, 0),
                                    OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, nullptr, 0),
                                    OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, nullptr, 0),
                                    OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, nullptr), OSSL_PARAM_END};
  return list;
}

int our_facts(void* provider_context, OSSL_PARAM* params) {
  for (OSSL_PARAM* param = params; param != nullptr && param->key != nullptr; ++param) {
    const std::string_view key = param->key;
    if (key == OSSL_PROV_PARAM_STATUS) {
      const int is_ready = instance_of(provider_context).default_handle != nullptr ? 1 : 0;
      const bool is_integer =
          param->data_type == OSSL_PARAM_INTEGER || param->data_type == OSSL_PARAM_UNSIGNED_INTEGER;
      if (!is_integer || param->data_size != sizeof is_ready) return 0;
      param->return_size = sizeof is_ready;
      if (param->data != nullptr) std::memcpy(param->data, &is_ready, sizeof is_ready);
    } else if (key == OSSL_PROV_PARAM_NAME || key == OSSL_PROV_PARAM_VERSION ||
               key == OSSL_PROV_PARAM_BUILDINFO) {
      const char* const text = key == OSSL_PROV_PARAM_NAME ? "halfscalar" : HALFSCALAR_VERSION;
      if (param->data_type != OSSL_PARAM_UTF8_PTR) return 0;
      param->return_size = std::strlen(text);
      if (param->data != nullptr) *static_cast<const char**>(param->data) = text;
    }
  }
  return 1;
}

void tear_down(void* provider_context) {
  const Instance* const instance = &instance_of(provider_context);
  instance->core[stop_watching](instance->handle);
  if (instance->default_handle != nullptr) instance->core[release](instance->default_handle, 0);
  delete instance;
}

}  // namespace
}  // namespace halfscalar::provider

// NOLINTNEXTLINE(readability-identifier-naming): OpenSSL looks for this name.
extern "C" int OSSL_provider_init(const OSSL_CORE_HANDLE* handle, const OSSL_DISPATCH* in,
                                  const OSSL_DISPATCH** out, void** provctx) {
  using namespace halfscalar::provider;  // NOLINT(google-build-using-namespace)
  static const OSSL_DISPATCH ours[] = {
      entry(query, our_algorithms),        entry(capabilities, our_capabilities),
      entry(listed_facts, list_our_facts), entry(facts, our_facts),
      entry(teardown, tear_down),          {0, nullptr}};
  auto* const instance = new (std::nothrow) Instance{handle, {in}};
  if (instance == nullptr) return 0;
  const auto ignore = [](auto, void*) { return 1; };
  if (instance->core[watch](handle, on_provider, ignore, ignore, instance) <= 0) {
    if (instance->default_handle != nullptr) instance->core[release](instance->default_handle, 0);
    delete instance;
    return 0;
  }
  *out = ours;
  *provctx = instance;
  return 1;
}
