#include "fray/host/auth/tokens.hpp"

#include <charconv>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

namespace fray::host {
namespace {

constexpr int base64_variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

std::uint8_t* bytes(std::string& text) { return reinterpret_cast<std::uint8_t*>(text.data()); }

std::array<std::uint8_t, 32> hash(std::string_view text, std::span<const std::uint8_t> key = {}) {
  std::array<std::uint8_t, 32> result{};
  crypto_generichash(result.data(), result.size(), reinterpret_cast<const std::uint8_t*>(text.data()), text.size(),
                     key.data(), key.size());
  return result;
}

std::string hex(std::string_view content) {
  std::string digits;
  for (const unsigned char byte : content) digits += fmt::format("{:02x}", byte);
  return digits;
}

}  // namespace

Tokens::Tokens(std::string_view secret) : key_(hash(secret)) {}

// The signature, the id, a line end, the name.
std::string Tokens::issue(const Player& player) const {
  std::string content = std::string(crypto_auth_BYTES, '\0') + player.id + '\n' + player.name;
  crypto_auth(bytes(content), bytes(content) + crypto_auth_BYTES, content.size() - crypto_auth_BYTES, key_.data());
  std::string token(sodium_base64_encoded_len(content.size(), base64_variant), '\0');
  sodium_bin2base64(token.data(), token.size(), bytes(content), content.size(), base64_variant);
  token.pop_back();
  return token;
}

std::optional<Player> Tokens::check(std::string_view token) const {
  std::string content(token.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(bytes(content), content.size(), token.data(), token.size(), nullptr, &size, nullptr,
                        base64_variant) != 0 ||
      size <= crypto_auth_BYTES ||
      crypto_auth_verify(bytes(content), bytes(content) + crypto_auth_BYTES, size - crypto_auth_BYTES, key_.data()) !=
          0) {
    return {};
  }
  const std::string claim = content.substr(crypto_auth_BYTES, size - crypto_auth_BYTES);
  const std::size_t end = claim.find('\n');
  return Player{claim.substr(0, end), claim.substr(end + 1)};
}

std::string Tokens::player_id(std::string_view subject) const { return hex(sign("player", subject)); }

std::string Tokens::ticket(std::string_view match, int seat) const {
  return fmt::format("{}-{}", seat, hex(sign("ticket", fmt::format("{} {}", seat, match))));
}

std::optional<int> Tokens::check_ticket(std::string_view match, std::string_view ticket) const {
  int seat = 0;
  std::from_chars(ticket.data(), ticket.data() + ticket.size(), seat);
  return same_secret(ticket, this->ticket(match, seat)) ? std::optional(seat) : std::nullopt;
}

std::string Tokens::sign(std::string_view purpose, std::string_view text) const {
  constexpr std::size_t signature_bytes = 16;
  const auto signature = hash(fmt::format("{}\n{}", purpose, text), key_);
  return {signature.begin(), signature.begin() + signature_bytes};
}

std::string hash_of(std::string_view text) { return fmt::format("{:02x}", fmt::join(hash(text), "")); }

bool same_secret(std::string_view given, std::string_view expected) {
  return crypto_verify_32(hash(given).data(), hash(expected).data()) == 0;
}

}  // namespace fray::host
