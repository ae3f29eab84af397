// Our key managers, which are the default provider's under our name.
//
// OpenSSL uses a provider's signatures only with that provider's keys. One that merely imported public keys
// would not do: OpenSSL's cache of fetches then hands it to callers who want to generate or load a key
// (`query_cmp` in its crypto/property/property.c).
#include "instance.hpp"

namespace halfscalar::provider {
namespace {

/// The functions that take no provider's context, and so serve as they are. A bare number here is a
/// function that OpenSSL 3.0's headers lack.
constexpr int unchanged[] = {OSSL_FUNC_KEYMGMT_GEN_SET_TEMPLATE,
                             OSSL_FUNC_KEYMGMT_GEN_SET_PARAMS,
                             OSSL_FUNC_KEYMGMT_GEN,
                             OSSL_FUNC_KEYMGMT_GEN_CLEANUP,
                             OSSL_FUNC_KEYMGMT_LOAD,
                             OSSL_FUNC_KEYMGMT_FREE,
                             OSSL_FUNC_KEYMGMT_GET_PARAMS,
                             OSSL_FUNC_KEYMGMT_SET_PARAMS,
                             OSSL_FUNC_KEYMGMT_HAS,
                             OSSL_FUNC_KEYMGMT_VALIDATE,
                             OSSL_FUNC_KEYMGMT_MATCH,
                             OSSL_FUNC_KEYMGMT_DUP,
                             OSSL_FUNC_KEYMGMT_IMPORT,
                             OSSL_FUNC_KEYMGMT_IMPORT_TYPES,
                             OSSL_FUNC_KEYMGMT_EXPORT,
                             OSSL_FUNC_KEYMGMT_EXPORT_TYPES,
                             OSSL_FUNC_KEYMGMT_QUERY_OPERATION_NAME,
                             15 /* GEN_GET_PARAMS */};

constexpr Slot<OSSL_FUNC_keymgmt_new_fn> new_key{OSSL_FUNC_KEYMGMT_NEW};
constexpr Slot<OSSL_FUNC_keymgmt_gen_init_fn> gen_init{OSSL_FUNC_KEYMGMT_GEN_INIT};
constexpr Slot<OSSL_FUNC_keymgmt_gettable_params_fn> gettable{OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS},
    settable{OSSL_FUNC_KEYMGMT_SETTABLE_PARAMS};
constexpr Slot<OSSL_FUNC_keymgmt_gen_settable_params_fn> gen_settable{OSSL_FUNC_KEYMGMT_GEN_SETTABLE_PARAMS},
    gen_gettable{16};

template <Kind K, const auto& Which, class Result, class... Rest>
Result with_context_first(void* provider_context, Rest... rest) {
  const Instance& instance = instance_of(provider_context);
  return instance.of(K).keys[Which](instance.default_context, rest...);
}

template <Kind K, const auto& Which>
const OSSL_PARAM* with_context_last(void* generator, void* provider_context) {
  const Instance& instance = instance_of(provider_context);
  return instance.of(K).keys[Which](generator, instance.default_context);
}

}  // namespace

template <Kind K>
void stand_in_for_keys(StandIn& ours, Functions theirs) noexcept {
  for (const int id : unchanged) ours.add(theirs, {{id, theirs[Slot<void()>{id}]}});
  ours.add(
      theirs,
      {entry(new_key, with_context_first<K, new_key>), entry(gen_init, with_context_first<K, gen_init>),
       entry(gettable, with_context_first<K, gettable>), entry(settable, with_context_first<K, settable>),
       entry(gen_settable, with_context_last<K, gen_settable>),
       entry(gen_gettable, with_context_last<K, gen_gettable>)});
}

template void stand_in_for_keys<Kind::ec>(StandIn&, Functions) noexcept;
template void stand_in_for_keys<Kind::ed25519>(StandIn&, Functions) noexcept;
template void stand_in_for_keys<Kind::ed448>(StandIn&, Functions) noexcept;

}  // namespace halfscalar::provider
