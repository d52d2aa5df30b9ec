#pragma once

#include <map>

#include "fray/host/address_quota.hpp"
#include "fray/host/jwt.hpp"
#include "fray/host/limits.hpp"
#include "fray/host/tokens.hpp"
#include "fray/protocol/requests.hpp"

namespace fray::host {

struct Admission {
  bool guests = true;
  // Asked of guests, unless it is empty.
  std::string password;
  std::optional<JwtRules> jwt;
  // 0 for no limit, in each of these.
  int wrong_passwords_per_minute = limits::wrong_passwords_per_minute;
  int matches_per_address = limits::matches_per_address_per_minute;
  int matches = limits::matches_in_memory;
  int loaded_per_address = limits::matches_in_memory_per_address;
};

struct Welcome {
  Player player;
  // What makes a later hello the same player.
  std::string token;
};

// Decides who may come in, and who may start a match. Safe on any thread. Refusals are thrown as protocol::Error.
class Door {
 public:
  // Throws std::invalid_argument if the JWT rules cannot work.
  Door(Tokens tokens, Admission admission);

  Welcome admit(const protocol::request::Hello& hello, const std::string& address, Time now);
  void admit_match(const std::string& address, std::size_t matches_in_memory, Time now);
  void check_capacity(std::size_t matches_in_memory) const;
  // Before a request that may bring a match into memory, where a long timer can keep it.
  void check_holdings(int loaded_for_address) const;

  const Tokens& tokens() const { return tokens_; }
  bool takes_jwts() const { return admission_.jwt.has_value(); }

  // Refuses the player's hellos for a while. A restart forgets it.
  void bar(const std::string& player, Duration duration, Time now);

 private:
  Welcome admit_guest(const protocol::request::Hello& hello) const;
  Welcome admit_account(const protocol::request::Hello& hello) const;
  void check_password(const std::optional<std::string>& given, const std::string& address, Time now);
  void check_not_barred(const Player& player, Time now);

  Tokens tokens_;
  Admission admission_;
  AddressQuota wrong_passwords_;
  AddressQuota new_matches_;
  std::mutex mutex_;
  std::map<std::string, Time> barred_until_;
};

}  // namespace fray::host
