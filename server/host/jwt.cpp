#include "fray/host/jwt.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>
#include <jwt/algorithm.hpp>
#include <nlohmann/json.hpp>
#include <sodium.h>

#include "fray/host/limits.hpp"
#include "fray/host/tokens.hpp"
#include "fray/protocol/error.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/text.hpp"

// cpp-jwt checks the signature. Its `decode` is not used, since it asserts on malformed tokens, takes a token without
// `exp`, and refuses a list in `aud`.
namespace fray::host {
namespace {

using nlohmann::json;

constexpr std::size_t shortest_secret_bytes = 32;
constexpr int deepest_nesting = 16;

struct Algorithm {
  std::string_view name;
  jwt::verify_func_t verify;
  int key_type;
};

// The library's own comparison stops at the first byte that differs.
template <class Hash>
jwt::verify_result_t verify_hmac(jwt::string_view key, jwt::string_view content, jwt::string_view signature) {
  const auto [bytes, error] = jwt::HMACSign<Hash>::sign(key, content);
  std::string expected = jwt::base64_encode(bytes.data(), bytes.size());
  expected.resize(jwt::base64_uri_encode(expected.data(), expected.size()));
  return {same_secret({signature.data(), signature.size()}, expected), error};
}

constexpr std::array algorithms{
    Algorithm{"HS256", verify_hmac<jwt::algo::HS256>, EVP_PKEY_HMAC},
    Algorithm{"HS384", verify_hmac<jwt::algo::HS384>, EVP_PKEY_HMAC},
    Algorithm{"HS512", verify_hmac<jwt::algo::HS512>, EVP_PKEY_HMAC},
    Algorithm{"RS256", jwt::PEMSign<jwt::algo::RS256>::verify, EVP_PKEY_RSA},
    Algorithm{"RS384", jwt::PEMSign<jwt::algo::RS384>::verify, EVP_PKEY_RSA},
    Algorithm{"RS512", jwt::PEMSign<jwt::algo::RS512>::verify, EVP_PKEY_RSA},
    Algorithm{"ES256", jwt::PEMSign<jwt::algo::ES256>::verify, EVP_PKEY_EC},
    Algorithm{"ES384", jwt::PEMSign<jwt::algo::ES384>::verify, EVP_PKEY_EC},
    Algorithm{"ES512", jwt::PEMSign<jwt::algo::ES512>::verify, EVP_PKEY_EC},
};

const Algorithm& algorithm_named(std::string_view name) {
  std::vector<std::string_view> known;
  for (const Algorithm& algorithm : algorithms) {
    if (known.emplace_back(algorithm.name) == name) return algorithm;
  }
  throw std::invalid_argument(unknown_name("JWT algorithm", name, known));
}

[[noreturn]] void refuse(std::string_view fault) {
  throw protocol::Error(protocol::code::unauthorized, fmt::format("that JWT {}", fault));
}

std::string decode(std::string_view part) {
  std::string bytes(part.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size(), part.data(), part.size(), nullptr,
                        &size, nullptr, sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0 ||
      size == 0) {
    refuse("is malformed");
  }
  bytes.resize(size);
  return bytes;
}

json decode_object(std::string_view part) {
  const std::string text = decode(part);
  json object = nests_deeper_than(text, deepest_nesting) ? json() : json::parse(text, nullptr, false);
  if (!object.is_object()) refuse("is malformed");
  return object;
}

bool is_signed(const JwtRules& rules, const std::string& content, const std::string& signature) {
  const Algorithm& algorithm = algorithm_named(rules.algorithm);
  const auto [fits, error] = algorithm.verify(rules.key, content, signature);
  return fits && !error;
}

void check_times(json& claims) {
  using Seconds = std::chrono::duration<double>;
  const Seconds now = std::chrono::system_clock::now().time_since_epoch();
  const json& expiry = claims["exp"];
  if (!expiry.is_number()) refuse(R"(needs a number in "exp")");
  if (now >= Seconds(expiry.get<double>())) refuse("has expired");
  const json& start = claims["nbf"];
  if (start.is_null()) return;
  if (!start.is_number() || now + limits::jwt_clock_skew < Seconds(start.get<double>())) refuse("is not valid yet");
}

bool is_addressed_to(const json& audiences, const std::string& audience) {
  if (audience.empty()) return audiences.is_null();
  // A lone value iterates as itself.
  return !audiences.is_object() &&
         std::any_of(audiences.begin(), audiences.end(), [&](const json& one) { return one == audience; });
}

}  // namespace

void check_jwt_rules(const JwtRules& rules) {
  const int wanted = algorithm_named(rules.algorithm).key_type;
  if (wanted == EVP_PKEY_HMAC) {
    // Anyone could sign with a public key that is taken for a secret.
    if (rules.key.find("-----BEGIN") != std::string::npos) {
      throw std::invalid_argument("the JWT key is in PEM form; name its algorithm, as in --jwt-algorithm RS256");
    }
    if (rules.key.size() >= shortest_secret_bytes) return;
    throw std::invalid_argument(fmt::format("a JWT secret needs at least {} bytes", shortest_secret_bytes));
  }
  const jwt::BIO_uptr text(BIO_new_mem_buf(rules.key.data(), static_cast<int>(rules.key.size())), jwt::bio_deletor);
  const jwt::EC_PKEY_uptr key(PEM_read_bio_PUBKEY(text.get(), nullptr, nullptr, nullptr), jwt::ev_pkey_deletor);
  if (!key || EVP_PKEY_id(key.get()) != wanted) {
    throw std::invalid_argument(fmt::format("{} needs an {} public key that begins with -----BEGIN PUBLIC KEY-----",
                                            rules.algorithm, wanted == EVP_PKEY_RSA ? "RSA" : "EC"));
  }
}

JwtClaims read_jwt(const JwtRules& rules, std::string_view token) {
  if (token.size() > limits::jwt_bytes) refuse(fmt::format("is longer than {} bytes", limits::jwt_bytes));
  if (std::ranges::count(token, '.') != 2) refuse("is malformed");
  const std::size_t first_dot = token.find('.');
  const std::size_t last_dot = token.rfind('.');
  json header = decode_object(token.substr(0, first_dot));
  if (header["alg"] != rules.algorithm) refuse(fmt::format("is not signed with {}", rules.algorithm));
  if (header.contains("crit")) refuse("needs an extension that this server lacks");
  const std::string signature(token.substr(last_dot + 1));
  decode(signature);
  if (!is_signed(rules, std::string(token.substr(0, last_dot)), signature)) refuse("has a wrong signature");

  json claims = decode_object(token.substr(first_dot + 1, last_dot - first_dot - 1));
  check_times(claims);
  if (!rules.issuer.empty() && claims["iss"] != rules.issuer) refuse("is from another issuer");
  if (!is_addressed_to(claims["aud"], rules.audience)) refuse("is for another audience than the --jwt-audience");
  const json& subject = claims["sub"];
  if (!subject.is_string() || subject.get_ref<const std::string&>().empty()) refuse(R"(needs text in "sub")");
  const json& name = claims["name"];
  return {subject.get<std::string>(), name.is_string() ? name.get<std::string>() : ""};
}

}  // namespace fray::host
