#include "fray/store/postgres/url.hpp"

#include <fmt/core.h>
#include <libpq-fe.h>

#include "fray/store/store.hpp"
#include "fray/support/text.hpp"

namespace fray::store::postgres {
namespace {

// What libpq says of a faulty URL quotes it, password and all.
[[noreturn]] void refuse() {
  throw StoreError(
      "the store's URL is not of the form postgres://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE, with options that "
      "libpq knows; in a password, write @ as %40, / as %2F and % as %25");
}

}  // namespace

bool is_url(const std::string& location) {
  return location.starts_with("postgres:") || location.starts_with("postgresql:") ||
         location.find("password=") != std::string::npos;
}

std::string describe_url(const std::string& url) {
  if (!url.starts_with("postgres://") && !url.starts_with("postgresql://")) refuse();
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(PQconninfoParse(url.c_str(), nullptr),
                                                                             PQconninfoFree);
  if (!options) refuse();
  std::map<std::string, std::string> parts;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) parts[option->keyword] = option->val;
  }
  const std::string& port = parts["port"];
  const std::string place = fmt::format("{}{}{}/{}", parts["host"], port.empty() ? "" : ":", port, parts["dbname"]);
  // A part of an unescaped password has been taken for one of these.
  if (place.find('@') != std::string::npos || port.find_first_not_of("0123456789,") != std::string::npos) refuse();
  return "PostgreSQL at " + printable(place);
}

}  // namespace fray::store::postgres
