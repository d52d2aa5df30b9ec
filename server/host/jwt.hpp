#pragma once

#include <string>
#include <string_view>

namespace fray::host {

struct JwtRules {
  // The only one accepted, whatever a token's header says.
  std::string algorithm;
  // The shared secret for HS*, or a public key in PEM form.
  std::string key;
  // Not checked if empty.
  std::string issuer;
  std::string audience;
};

struct JwtClaims {
  std::string subject;
  // May be empty.
  std::string name;
};

// Throws std::invalid_argument if the key does not suit the algorithm.
void check_jwt_rules(const JwtRules& rules);

// Throws protocol::Error.
JwtClaims read_jwt(const JwtRules& rules, std::string_view token);

}  // namespace fray::host
