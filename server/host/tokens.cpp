#include "fray/host/tokens.hpp"

#include <span>

#include <sodium.h>

namespace fray::host {
namespace {

constexpr int alphabet = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

std::uint8_t* bytes(std::string& text) { return reinterpret_cast<std::uint8_t*>(text.data()); }

std::array<std::uint8_t, 32> hash(std::string_view text, std::span<const std::uint8_t> key = {}) {
  std::array<std::uint8_t, 32> result{};
  crypto_generichash(result.data(), result.size(), reinterpret_cast<const std::uint8_t*>(text.data()), text.size(),
                     key.data(), key.size());
  return result;
}

}  // namespace

Tokens::Tokens(std::string_view secret) : key_(hash(secret)) {}

// The signature, the id, a line end, the name.
std::string Tokens::issue(const Player& player) const {
  std::string content = std::string(crypto_auth_BYTES, '\0') + player.id + '\n' + player.name;
  crypto_auth(bytes(content), bytes(content) + crypto_auth_BYTES, content.size() - crypto_auth_BYTES, key_.data());
  std::string token(sodium_base64_encoded_len(content.size(), alphabet), '\0');
  sodium_bin2base64(token.data(), token.size(), bytes(content), content.size(), alphabet);
  token.pop_back();
  return token;
}

std::optional<Player> Tokens::check(std::string_view token) const {
  std::string content(token.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(bytes(content), content.size(), token.data(), token.size(), nullptr, &size, nullptr,
                        alphabet) != 0 ||
      size <= crypto_auth_BYTES ||
      crypto_auth_verify(bytes(content), bytes(content) + crypto_auth_BYTES, size - crypto_auth_BYTES, key_.data()) !=
          0) {
    return {};
  }
  const std::string claim = content.substr(crypto_auth_BYTES, size - crypto_auth_BYTES);
  const std::size_t end = claim.find('\n');
  return Player{claim.substr(0, end), claim.substr(end + 1)};
}

std::string Tokens::player_id(std::string_view subject) const {
  constexpr std::size_t id_bytes = 16;
  std::array<char, 2 * id_bytes + 1> id{};
  return sodium_bin2hex(id.data(), id.size(), hash(subject, key_).data(), id_bytes);
}

bool same_secret(std::string_view given, std::string_view expected) {
  return crypto_verify_32(hash(given).data(), hash(expected).data()) == 0;
}

}  // namespace fray::host
