#pragma once

#include <memory>
#include <mutex>
#include <string>

struct ssl_ctx_st;
struct ssl_st;

namespace fray::net {

// What a server shows over TLS. Safe on any thread.
class Certificate {
 public:
  // From PEM files. Throws what is wrong with them.
  Certificate(std::string chain_file, std::string key_file);

  // Reads the files again, for the connections to come. If it throws, nothing has changed.
  void reload();
  // The caller owns it.
  ssl_st* new_session() const;

 private:
  std::string chain_file_;
  std::string key_file_;
  mutable std::mutex mutex_;
  std::shared_ptr<ssl_ctx_st> context_;
};

// For calling another node. The caller owns it.
ssl_st* new_calling_session();
// The channel binding of RFC 9266, after the handshake.
std::string binding_of(ssl_st* session);

}  // namespace fray::net
