#pragma once

#include <string>
#include <vector>

namespace fray::host {

struct JwtKey {
  // A JWKS's `kid`. A key without one is tried for every token.
  std::string id;
  // The only one that it verifies, whatever a token's header says.
  std::string algorithm;
  // The shared secret for HS*, or a public key in PEM form.
  std::string material;
};

// The file holds a secret, a JWKS, or public keys in PEM, DER or base64 form. `algorithm` may be empty: a secret is
// then for HS256, and a JWKS says it itself. Throws FileError unless the file gives at least one key.
std::vector<JwtKey> read_jwt_keys(const std::string& file, const std::string& algorithm);

}  // namespace fray::host
