// OpenSSL's calls in two library contexts, of which one has the provider; and whole runs of its command.
#include <fcntl.h>
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <spawn.h>
#include <sys/wait.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "race.hpp"

namespace halfscalar::bench {
namespace {

using Key = std::shared_ptr<EVP_PKEY>;
using Hashing = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;
using Buffer = std::vector<unsigned char>;

struct Scheme {
  const char *name, *type, *group, *digest;

  Key generate(OSSL_LIB_CTX* library) const {
    return {EVP_PKEY_Q_keygen(library, nullptr, type, group), EVP_PKEY_free};
  }

  Key read(OSSL_LIB_CTX* library, Buffer point) const {
    EVP_PKEY_CTX* const context = EVP_PKEY_CTX_new_from_name(library, type, nullptr);
    std::string curve = group != nullptr ? group : "";
    OSSL_PARAM params[] = {OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size()),
                           OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, curve.data(), curve.size()),
                           OSSL_PARAM_END};
    if (group == nullptr) params[1] = params[2];
    EVP_PKEY* key = nullptr;
    EVP_PKEY_fromdata_init(context);
    EVP_PKEY_fromdata(context, &key, EVP_PKEY_PUBLIC_KEY, params);
    EVP_PKEY_CTX_free(context);
    return {key, EVP_PKEY_free};
  }

  /// Empty after a failure.
  Buffer sign(OSSL_LIB_CTX* library, const Key& key, const Message& message) const {
    const Hashing context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    Buffer signature(160);
    std::size_t size = signature.size();
    if (EVP_DigestSignInit_ex(context.get(), nullptr, digest, library, nullptr, key.get(), nullptr) != 1 ||
        EVP_DigestSign(context.get(), signature.data(), &size, message.data(), message.size()) != 1)
      size = 0;
    signature.resize(size);
    return signature;
  }

  bool verify(OSSL_LIB_CTX* library, const Key& key, const Message& message, const Buffer& signature) const {
    const Hashing context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return EVP_DigestVerifyInit_ex(context.get(), nullptr, digest, library, nullptr, key.get(), nullptr) ==
               1 &&
           EVP_DigestVerify(context.get(), signature.data(), signature.size(), message.data(),
                            message.size()) == 1;
  }
};

Buffer point_of(const Key& key) {
  Buffer point(133);
  std::size_t size = 0;
  EVP_PKEY_get_octet_string_param(key.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size(), &size);
  point.resize(size);
  return point;
}

void race_scheme(const Scheme& scheme, OSSL_LIB_CTX* plain, OSSL_LIB_CTX* with_us) {
  const auto race_both = [&](const char* work, const auto& runner_in) {
    race(scheme.name + std::string(", ") + work, runner_in(plain), runner_in(with_us));
  };
  const Key signer = scheme.generate(plain);
  const Buffer known = point_of(signer);
  std::vector<Buffer> by_known, others, by_others;
  for (std::size_t i = 0; i < race_inputs; ++i) {
    const Key other = scheme.generate(plain);
    others.push_back(point_of(other));
    by_known.push_back(scheme.sign(plain, signer, numbered(i)));
    by_others.push_back(scheme.sign(plain, other, numbered(i)));
  }

  race_both("known key", [&](OSSL_LIB_CTX* library) {
    return [&, library, key = scheme.read(library, known)](std::size_t i) {
      return scheme.verify(library, key, numbered(i), by_known[i]);
    };
  });
  race_both("known key in a new EVP_PKEY", [&](OSSL_LIB_CTX* library) {
    return [&, library](std::size_t i) {
      return scheme.verify(library, scheme.read(library, known), numbered(i), by_known[i]);
    };
  });
  for (const bool is_honest : {true, false}) {
    race_both(is_honest ? "new key" : "new key, forgery", [&](OSSL_LIB_CTX* library) {
      return [&, library](std::size_t i) {
        const Buffer& signature = is_honest ? by_others[i] : by_known[i];
        return scheme.verify(library, scheme.read(library, others[i]), numbered(i), signature) == is_honest;
      };
    });
  }
  race_both("signing", [&](OSSL_LIB_CTX* library) {
    return [&, library, key = scheme.generate(library)](std::size_t i) {
      return !scheme.sign(library, key, numbered(i)).empty();
    };
  });
}

/// Runs the command with this environment alone, and drops its output.
Runner runs(std::vector<std::string> command, std::vector<std::string> environment) {
  return [=](std::size_t) mutable {
    const auto pointers = [](std::vector<std::string>& words) {
      std::vector<char*> list(words.size() + 1);
      for (std::size_t i = 0; i < words.size(); ++i) list[i] = words[i].data();
      return list;
    };
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 1;
    if (posix_spawnp(&child, "openssl", &actions, nullptr, pointers(command).data(),
                     pointers(environment).data()) == 0)
      waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
  };
}

}  // namespace

void race_provider(const std::string& configuration, const std::string& modules) {
  OSSL_LIB_CTX* const plain = OSSL_LIB_CTX_new();
  OSSL_LIB_CTX* const with_us = OSSL_LIB_CTX_new();
  OSSL_PROVIDER_set_default_search_path(with_us, modules.c_str());
  if (OSSL_LIB_CTX_load_config(with_us, configuration.c_str()) != 1 ||
      OSSL_PROVIDER_available(with_us, "halfscalar") != 1)
    throw std::runtime_error("the provider did not load");
  for (const Scheme& scheme : {Scheme{"Ed25519", "ED25519", nullptr, nullptr},
                               {"Ed448", "ED448", nullptr, nullptr},
                               {"P-256", "EC", "P-256", "SHA256"},
                               {"P-384", "EC", "P-384", "SHA384"},
                               {"P-521", "EC", "P-521", "SHA512"},
                               {"secp256k1", "EC", "secp256k1", "SHA256"}})
    race_scheme(scheme, plain, with_us);

  const auto race_command = [&](const char* name, const std::vector<std::string>& command) {
    race(name, runs(command, {"OPENSSL_CONF=/dev/null"}),
         runs(command, {"OPENSSL_CONF=" + configuration, "OPENSSL_MODULES=" + modules}));
  };
  const std::string keys = "test/data/keys/";
  race_command("openssl dgst, which verifies nothing", {"openssl", "dgst", "-sha256", "/dev/null"});
  race_command(
      "openssl pkeyutl, one Ed25519 signature",
      {"openssl", "pkeyutl", "-verify", "-rawin", "-pubin", "-inkey", keys + "openssl-ed25519.pub.pem",
       "-sigfile", keys + "openssl-ed25519.sig", "-in", keys + "message.txt"});
}

}  // namespace halfscalar::bench
