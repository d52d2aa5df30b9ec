#include <fmt/core.h>

#include "fray/backend/handlers.hpp"
#include "fray/backend/limits.hpp"
#include "fray/engine/model/limits.hpp"
#include "fray/host/jobs.hpp"
#include "fray/host/report.hpp"
#include "fray/host/seating.hpp"

namespace fray::backend {
namespace {

using content::Fields;
using host::Table;
using protocol::Error;
using Work = std::function<void(Table&)>;
namespace code = protocol::code;

std::string status_of(const Table& table, bool duplicate) {
  const host::Game& game = table.game();
  return net::http::json_response([&](JsonWriter& out) {
           write_report(out, game);
           out.field("paused", game.roster().paused);
           out.field("awaits_continue", game.world().awaits_continue && !game.world().outcome);
           out.key("connected").array(game.roster().every_seat(), [&](engine::Seat seat) {
             if (table.audience().count(seat) > 0) out.value(number_of(seat));
           });
           if (duplicate) out.field("duplicate", true);
         })
      .body;
}

// Does the work at most once for a receipt, and answers with the match's status.
void change(host::Host& host, const Request& request, const Reply& reply, const std::optional<Receipt>& receipt,
            const Work& work) {
  host.submit(match_of(request), job_for(reply, [receipt, work](Table& table) {
                const host::Roster& roster = table.game().roster();
                if (receipt && receipt->is_in(roster)) return status_of(table, /*duplicate=*/true);
                if (receipt && roster.receipts.size() >= limits::keys_of_a_match) {
                  throw Error(code::too_large,
                              fmt::format("a match remembers at most {} keys", limits::keys_of_a_match));
                }
                work(table);
                if (receipt) table.game().change_roster().receipts[receipt->key] = receipt->request;
                return status_of(table, /*duplicate=*/false);
              }));
}

Work read_boon(Fields& fields) {
  const engine::Boon boon{fields.required("skill").raw_text().value_or(""),
                          fields.required("ref").raw_text().value_or("")};
  return [boon](Table& table) { host::jobs::give_boon(table, boon); };
}

Work read_resignation(Fields& fields) {
  const int seat = fields.required("seat").number(0, engine::limits::seats - 1).value_or(0);
  return [seat](Table& table) {
    if (seat >= table.game().world().scenario().seats) {
      throw Error(code::bad_request, fmt::format("this match has no seat {}", seat));
    }
    host::jobs::resign(table, static_cast<engine::Seat>(seat));
  };
}

Work read_input(Fields& fields) {
  constexpr auto types = engine::name_list("boon", "resign");
  constexpr std::array readers{read_boon, read_resignation};
  const auto type = fields.required("type").one_of("input type", types);
  if (type) return readers.at(*type)(fields);
  // Without a type, nothing can be said of the other fields.
  for (const char* name : {"skill", "ref", "seat"}) fields.optional(name);
  return nullptr;
}

}  // namespace

void read_status(host::Host& host, const Request& request, const Reply& reply) {
  change(host, request, reply, {}, [](Table& /*table*/) {});
}

void read_recording(host::Host& host, const Request& request, const Reply& reply) {
  const std::string match = match_of(request);
  host.shelf_of(match).record(match, host.own_share(), [reply, match](host::Shelf::Result<std::string> recording) {
    if (recording.value) return reply({200, std::move(*recording.value), "application/x-ndjson"});
    reply(net::http::error_response(recording.failure.value_or(host::no_such_match(match))));
  });
}

void start_match(host::Host& host, const Request& request, const Reply& reply) {
  bool bots = false;
  const auto receipt =
      read_body(request, "start", [&](Fields& fields) { bots = fields.optional("bots").flag() == true; });
  change(host, request, reply, receipt, [bots](Table& table) { host::jobs::start_early(table, bots); });
}

void send_input(host::Host& host, const Request& request, const Reply& reply) {
  Work work;
  const auto receipt = read_body(request, "input", [&](Fields& fields) { work = read_input(fields); });
  change(host, request, reply, receipt, work);
}

void end_match(host::Host& host, const Request& request, const Reply& reply) {
  std::optional<std::string> winner;
  const auto receipt =
      read_body(request, "end", [&](Fields& fields) { winner = fields.optional("winner").raw_text(); });
  change(host, request, reply, receipt, [winner](Table& table) { host::jobs::end(table, winner); });
}

}  // namespace fray::backend
