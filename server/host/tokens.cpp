#include "fray/host/tokens.hpp"

#include <sodium.h>

namespace fray::host {
namespace {

constexpr int alphabet = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

std::uint8_t* bytes(std::string& text) { return reinterpret_cast<std::uint8_t*>(text.data()); }

}  // namespace

Tokens::Tokens(std::string_view secret) {
  crypto_generichash(key_.data(), key_.size(), reinterpret_cast<const std::uint8_t*>(secret.data()), secret.size(),
                     nullptr, 0);
}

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

}  // namespace fray::host
