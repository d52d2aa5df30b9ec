#include "fray/net/certificate.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "fray/support/files.hpp"

namespace fray::net {
namespace {

void require(int result, const std::string& file, const std::string& expected) {
  if (result == 1) return;
  const char* reason = ERR_reason_error_string(ERR_get_error());
  ERR_clear_error();
  // This names a missing or unreadable file better.
  open_file(file);
  throw FileError(file, "expected " + expected + " (" + (reason != nullptr ? reason : "unreadable") + ')');
}

}  // namespace

Certificate::Certificate(std::string chain_file, std::string key_file)
    : chain_file_(std::move(chain_file)), key_file_(std::move(key_file)) {
  reload();
}

void Certificate::reload() {
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (!context) throw std::bad_alloc();
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION);
  // Or OpenSSL would wait at the terminal for a passphrase.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return -1; });
  require(SSL_CTX_use_certificate_chain_file(context.get(), chain_file_.c_str()), chain_file_,
          "a certificate in PEM form");
  const std::string key = "the certificate's private key, in PEM form and without a passphrase";
  require(SSL_CTX_use_PrivateKey_file(context.get(), key_file_.c_str(), SSL_FILETYPE_PEM), key_file_, key);
  require(SSL_CTX_check_private_key(context.get()), key_file_, key);
  const std::scoped_lock lock(mutex_);
  context_.swap(context);
}

SSL* Certificate::new_session() const {
  const std::scoped_lock lock(mutex_);
  SSL* session = SSL_new(context_.get());
  if (session == nullptr) throw std::bad_alloc();
  return session;
}

SSL* new_calling_session() {
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  SSL* session = context ? SSL_new(context.get()) : nullptr;
  if (session == nullptr) throw std::bad_alloc();
  // Before 1.3, two sessions can be made to share a binding.
  SSL_set_min_proto_version(session, TLS1_3_VERSION);
  return session;
}

std::string binding_of(SSL* session) {
  constexpr std::string_view label = "EXPORTER-Channel-Binding";
  std::string binding(32, '\0');
  if (SSL_export_keying_material(session, reinterpret_cast<unsigned char*>(binding.data()), binding.size(),
                                 label.data(), label.size(), nullptr, 0, 0) != 1) {
    throw std::runtime_error("a TLS session has no channel binding");
  }
  return binding;
}

}  // namespace fray::net
