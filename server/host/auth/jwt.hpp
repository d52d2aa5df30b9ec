#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "fray/host/auth/jwt_keys.hpp"

namespace fray::host {

struct JwtRules {
  std::vector<std::string> key_files;
  // Unless it is empty, the only one accepted.
  std::string algorithm;
  // Not checked if empty.
  std::string issuer;
  std::string audience;
};

struct JwtClaims {
  std::string subject;
  // Empty, or cut and cleaned so that a player may have it.
  std::string name;
};

// Safe on any thread.
class JwtVerifier {
 public:
  // Throws what is wrong with the rules or a key file.
  explicit JwtVerifier(JwtRules rules);

  // Reads the key files again, for the tokens to come. If it throws, nothing has changed.
  void reload();
  // Throws protocol::Error.
  JwtClaims read(std::string_view token) const;

 private:
  std::shared_ptr<const std::vector<JwtKey>> keys() const;

  JwtRules rules_;
  mutable std::mutex mutex_;
  std::shared_ptr<const std::vector<JwtKey>> keys_;
};

}  // namespace fray::host
