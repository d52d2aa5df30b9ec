#pragma once

#include <map>

#include "fray/host/auth/jwt.hpp"
#include "fray/host/auth/tokens.hpp"
#include "fray/host/budget/account.hpp"
#include "fray/protocol/requests.hpp"

namespace fray::host {

struct AdmissionRules {
  bool guests = true;
  // Asked of guests, unless it is empty.
  std::string password;
  std::shared_ptr<JwtVerifier> jwt;
};

// The id of whoever says hello with an operator's ticket. No player's is like it.
inline constexpr std::string_view operator_id = "operator";

struct Welcome {
  Player player;
  // What makes a later hello the same player.
  std::string token;
};

// Decides who may come in. The `Host` owns it. Safe on any thread.
// Refusals are thrown as protocol::Error.
class Admission {
 public:
  Admission(Tokens tokens, AdmissionRules rules);

  Welcome admit(const protocol::request::Hello& hello, Account& account, Time now, Date date);
  // A token for hello, with which to watch any match.
  std::string operator_ticket(Date expires) const;
  const Tokens& tokens() const { return tokens_; }
  bool takes_jwts() const { return rules_.jwt != nullptr; }

  // Refuses the player's hellos for a while. Storing that is the caller's part.
  void bar(const std::string& player, Duration duration, Time now);

 private:
  Welcome admit_operator(const std::string& ticket, Date date) const;
  Welcome admit_guest(const protocol::request::Hello& hello) const;
  Welcome admit_account(const protocol::request::Hello& hello) const;
  void check_password(const std::optional<std::string>& given, Account& account, Time now) const;
  void check_not_barred(const Player& player, Time now);

  Tokens tokens_;
  AdmissionRules rules_;
  std::mutex mutex_;
  std::map<std::string, Time> barred_until_;
};

}  // namespace fray::host
