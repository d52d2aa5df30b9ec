#include "fray/host/auth/admission.hpp"

#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "fray/host/base/limits.hpp"
#include "fray/host/base/random.hpp"
#include "fray/support/characters.hpp"
#include "fray/support/text.hpp"
#include "fray/unicode/unicode.hpp"

namespace fray::host {
namespace {

using protocol::Error;
using protocol::request::Hello;
namespace code = protocol::code;

constexpr std::size_t player_id_letters = 20;
// A guest's token has no colon, and nor has a JWT.
constexpr std::string_view ticket_opening = "operator:";

std::string checked_name(std::string_view typed) {
  std::string name(unicode::trimmed(typed));
  if (unicode::shows_as_nothing(name)) throw Error(code::bad_request, "a name needs a character that shows");
  if (count_characters(name) > limits::name_characters)
    throw Error(code::bad_request, fmt::format("a name has at most {} characters", limits::name_characters));
  if (has_control_characters(name)) throw Error(code::bad_request, "a name may not hold control characters");
  return name;
}

// A guest's token has no dot.
bool has_jwt(const Hello& hello) { return hello.token && hello.token->find('.') != std::string::npos; }

}  // namespace

Admission::Admission(Tokens tokens, AdmissionRules rules) : tokens_(tokens), rules_(std::move(rules)) {}

Welcome Admission::admit(const Hello& hello, Account& account, Time now, Date date) {
  if (hello.protocol != protocol::version) {
    throw Error(code::unsupported_protocol,
                fmt::format("this server speaks protocol {}, not {}", protocol::version, hello.protocol));
  }
  if (hello.token && hello.token->starts_with(ticket_opening)) return admit_operator(*hello.token, date);
  const bool is_account = rules_.jwt && has_jwt(hello);
  if (!is_account) {
    if (!rules_.guests) throw Error(code::unauthorized, R"(this server takes no guests; send a JWT as "token")");
    check_password(hello.password, account, now);
  }
  Welcome welcome = is_account ? admit_account(hello) : admit_guest(hello);
  check_not_barred(welcome.player, now);
  return welcome;
}

std::string Admission::operator_ticket(Date expires) const {
  const std::string claim = fmt::format("{}{}", ticket_opening, millis_of(expires));
  return claim + ':' + hash_of(tokens_.sign("operator", claim));
}

Welcome Admission::admit_operator(const std::string& ticket, Date date) const {
  std::int64_t expires = 0;
  std::from_chars(ticket.data() + ticket_opening.size(), ticket.data() + ticket.size(), expires);
  if (!same_secret(ticket, operator_ticket(date_at(expires))))
    throw Error(code::unauthorized, "this server did not issue that ticket");
  if (date_at(expires) < date) throw Error(code::unauthorized, "that ticket has expired; ask for another");
  return {{std::string(operator_id), "Operator"}, ticket};
}

void Admission::bar(const std::string& player, Duration duration, Time now) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(barred_until_, [&](const auto& entry) { return entry.second <= now; });
  // A kick does not shorten a ban. No time at all lifts either.
  Time& until = barred_until_.try_emplace(player, now).first->second;
  until = duration > Duration::zero() ? std::max(until, now + duration) : now;
}

Welcome Admission::admit_guest(const Hello& hello) const {
  if (!hello.token && !hello.name) {
    throw Error(code::bad_request, R"(hello needs a "name", or the "token" of an earlier hello)");
  }
  // Apart, because GCC 12 mishandles a throw from a half-built aggregate within `?:`.
  const std::string name = hello.token ? "" : checked_name(*hello.name);
  const auto player = hello.token ? tokens_.check(*hello.token) : Player{random_code(player_id_letters), name};
  if (!player) throw Error(code::unauthorized, "this server did not issue that token");
  return {*player, tokens_.issue(*player)};
}

// No token of ours is issued, since it would outlive the JWT.
Welcome Admission::admit_account(const Hello& hello) const {
  const JwtClaims claims = rules_.jwt->read(*hello.token);
  const std::string name = claims.name.empty() ? hello.name.value_or("Player") : claims.name;
  return {{tokens_.player_id(claims.subject), checked_name(name), claims.subject}, *hello.token};
}

void Admission::check_password(const std::optional<std::string>& given, Account& account, Time now) const {
  if (rules_.password.empty()) return;
  if (!given) throw Error(code::unauthorized, "this server needs a password");
  if (!account.may_guess_password(now)) {
    throw Error(code::rate_limited, "too many wrong passwords came from this address; wait a little");
  }
  if (same_secret(*given, rules_.password)) return;
  account.add_wrong_password(now);
  throw Error(code::unauthorized, "that is not this server's password");
}

void Admission::check_not_barred(const Player& player, Time now) {
  const std::scoped_lock lock(mutex_);
  const auto found = barred_until_.find(player.id);
  if (found == barred_until_.end() || found->second <= now) return;
  if (found->second - now > std::chrono::years(1)) throw Error(code::kicked, "you are banned from this server");
  throw Error(code::kicked, fmt::format("you were kicked, and may return in {} s",
                                        std::chrono::ceil<std::chrono::seconds>(found->second - now).count()));
}

}  // namespace fray::host
