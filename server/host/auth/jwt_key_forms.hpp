#pragma once

#include <string>
#include <string_view>
#include <vector>

// The forms in which people keep keys. Faults are thrown as std::invalid_argument.
namespace fray::host {

struct PublicKey {
  // As a JWT's algorithms begin: "RS" or "ES".
  std::string family;
  std::string pem;
};

// From PEM blocks of keys or certificates, or from one of those in DER or bare base64. Empty if it is none of these.
std::vector<PublicKey> read_public_keys(const std::string& text);
// From the numbers of a JWK, as big-endian bytes.
PublicKey rsa_key(const std::string& modulus, const std::string& exponent);
PublicKey ec_key(const std::string& curve, const std::string& x, const std::string& y);

// Whether it holds a public key or the address of one, however it is wrapped. Anyone could sign with such a "secret".
bool looks_public(std::string_view text);

// Of either alphabet. Whatever is no part of one is passed over.
std::string from_base64(std::string_view text);

}  // namespace fray::host
