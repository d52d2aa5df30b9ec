#include "fray/host/auth/jwt_key_forms.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include <fmt/core.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>
#include <sodium.h>

namespace fray::host {
namespace {

using namespace std::string_view_literals;

constexpr int fewest_rsa_bits = 2048;

template <class Object>
std::unique_ptr<Object, void (*)(Object*)> owned(Object* object, void (*release)(Object*)) {
  return {object, release};
}

const unsigned char* bytes_of(const std::string& text) { return reinterpret_cast<const unsigned char*>(text.data()); }

PublicKey checked_key(EVP_PKEY* key) {
  const bool is_rsa = EVP_PKEY_id(key) == EVP_PKEY_RSA;
  if (!is_rsa && EVP_PKEY_id(key) != EVP_PKEY_EC) throw std::invalid_argument("a public key must be of RSA or EC");
  if (is_rsa && EVP_PKEY_bits(key) < fewest_rsa_bits) {
    throw std::invalid_argument(
        fmt::format("an RSA key needs at least {} bits, and this has {}", fewest_rsa_bits, EVP_PKEY_bits(key)));
  }
  const auto context = owned(EVP_PKEY_CTX_new(key, nullptr), EVP_PKEY_CTX_free);
  if (EVP_PKEY_public_check(context.get()) != 1) throw std::invalid_argument("its numbers are not those of a key");
  const auto out = owned(BIO_new(BIO_s_mem()), BIO_vfree);
  PEM_write_bio_PUBKEY(out.get(), key);
  std::string pem(BIO_ctrl_pending(out.get()), '\0');
  BIO_read(out.get(), pem.data(), static_cast<int>(pem.size()));
  return {is_rsa ? "RS" : "ES", pem};
}

// Adds nothing unless all of `der` is a key or a certificate.
bool add_der(const std::string& der, std::vector<PublicKey>& keys) {
  const auto size = std::ssize(der);
  std::array starts{bytes_of(der), bytes_of(der), bytes_of(der)};
  const auto certificate = owned(d2i_X509(nullptr, &starts[0], size), X509_free);
  const std::array readings{owned(certificate ? X509_get_pubkey(certificate.get()) : nullptr, EVP_PKEY_free),
                            owned(d2i_PUBKEY(nullptr, &starts[1], size), EVP_PKEY_free),
                            owned(d2i_PublicKey(EVP_PKEY_RSA, nullptr, &starts[2], size), EVP_PKEY_free)};
  // TLS on this thread would take them for its own.
  ERR_clear_error();
  for (std::size_t nth = 0; nth < readings.size(); ++nth) {
    if (!readings.at(nth) || starts.at(nth) != bytes_of(der) + size) continue;
    keys.push_back(checked_key(readings.at(nth).get()));
    return true;
  }
  return false;
}

PublicKey key_from(const char* type, OSSL_PARAM_BLD* builder) {
  const auto parameters = owned(OSSL_PARAM_BLD_to_param(builder), OSSL_PARAM_free);
  const auto context = owned(EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* made = nullptr;
  if (EVP_PKEY_fromdata_init(context.get()) != 1 ||
      EVP_PKEY_fromdata(context.get(), &made, EVP_PKEY_PUBLIC_KEY, parameters.get()) != 1) {
    throw std::invalid_argument("its numbers are not those of a key");
  }
  return checked_key(owned(made, EVP_PKEY_free).get());
}

std::string base64_letters(std::string_view text) {
  std::string letters;
  for (const char letter : text) {
    if (letter == '-' || letter == '_') letters += letter == '-' ? '+' : '/';
    if (letter == '+' || letter == '/' || std::isalnum(static_cast<unsigned char>(letter)) != 0) letters += letter;
  }
  return letters;
}

std::string from_hex(std::string_view text) {
  std::string bytes(text.size() / 2, '\0');
  std::size_t size = 0;
  const char* end = nullptr;
  sodium_hex2bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(), ": \t\r\n",
                 &size, &end);
  return bytes.substr(0, size);
}

bool has_sign_of_a_key(std::string_view bytes) {
  constexpr std::array signs{
      // PEM, SSH, JWK and XML
      "-----BEGIN"sv, "---- BEGIN"sv, "ssh-rsa"sv, "ssh-ed25519"sv, "ecdsa-sha2-"sv, R"("kty")"sv, "<Modulus>"sv,
      // In DER: the identifiers of RSA, EC and Ed25519, and RSA's usual exponent
      "\x2A\x86\x48\x86\xF7\x0D\x01\x01"sv, "\x2A\x86\x48\xCE\x3D\x02\x01"sv, "\x06\x03\x2B\x65\x70"sv,
      "\x02\x03\x01\x00\x01"sv};
  return std::ranges::any_of(signs, [&](std::string_view sign) { return bytes.find(sign) != std::string_view::npos; });
}

}  // namespace

std::vector<PublicKey> read_public_keys(const std::string& text) {
  constexpr std::string_view opening = "-----BEGIN";
  constexpr std::string_view dashes = "-----";
  std::vector<PublicKey> keys;
  for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at + 1)) {
    const std::size_t label_end = std::min(text.find(dashes, at + opening.size()), text.size());
    const std::string block = text.substr(label_end, text.find("-----END", label_end) - label_end);
    if (!add_der(from_base64(block.substr(std::min(dashes.size(), block.size()))), keys)) {
      throw std::invalid_argument(
          fmt::format("its PEM block {} is neither a public key nor a certificate", keys.size() + 1));
    }
  }
  if (keys.empty() && !add_der(text, keys)) add_der(from_base64(text), keys);
  return keys;
}

PublicKey rsa_key(const std::string& modulus, const std::string& exponent) {
  const auto number = [](const std::string& bytes) {
    return owned(BN_bin2bn(bytes_of(bytes), static_cast<int>(bytes.size()), nullptr), BN_free);
  };
  const auto n = number(modulus);
  const auto e = number(exponent);
  const auto builder = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, n.get());
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, e.get());
  return key_from("RSA", builder.get());
}

PublicKey ec_key(const std::string& curve, const std::string& x, const std::string& y) {
  // Some libraries leave out leading zeros.
  const std::size_t size = curve == "P-521" ? 66 : (curve == "P-384" ? 48 : 32);
  const auto padded = [&](const std::string& number) {
    return std::string(size - std::min(size, number.size()), '\0') + number;
  };
  const std::string point = '\x04' + padded(x) + padded(y);
  const auto builder = owned(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, curve.c_str(), curve.size());
  OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size());
  return key_from("EC", builder.get());
}

bool looks_public(std::string_view text) {
  // A URL, or the page that fetching one gave.
  for (const std::string_view sign : {"https://", "http://", "</html>", "</HTML>"}) {
    if (text.find(sign) != std::string_view::npos) return true;
  }
  if (has_sign_of_a_key(text) || has_sign_of_a_key(from_hex(text))) return true;
  // What comes before the base64 may shift it.
  const std::string letters = base64_letters(text);
  for (std::size_t shift = 0; shift < std::min<std::size_t>(4, letters.size()); ++shift) {
    if (has_sign_of_a_key(from_base64(letters.substr(shift)))) return true;
  }
  return false;
}

std::string from_base64(std::string_view text) {
  std::string letters = base64_letters(text);
  const std::size_t size = letters.size() * 3 / 4;
  letters.resize((letters.size() + 3) / 4 * 4, 'A');
  std::string bytes(letters.size(), '\0');
  EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()), bytes_of(letters), static_cast<int>(letters.size()));
  return bytes.substr(0, size);
}

}  // namespace fray::host
