#include <fmt/core.h>

#include "fray/backend/handlers.hpp"
#include "fray/backend/order.hpp"
#include "fray/host/report.hpp"
#include "fray/host/seating.hpp"

// A request with a key derives its match's id from it, and makes that match only if the store has none. So repeats,
// even simultaneous ones, meet on one match's loop, and the key is committed with the match.
namespace fray::backend {
namespace {

using protocol::Error;
namespace code = protocol::code;

struct Creation {
  host::Host& host;
  Reply reply;
  Receipt receipt;
  // One of these two. A repeat is answered even if, say, a reloaded pack has lost its scenario.
  std::optional<host::NewMatch> plan;
  Response refusal;
};

std::string open_doors(host::Table& table, const host::Tokens& tokens) {
  host::jobs::start_if_ready(table);
  const host::Game& game = table.game();
  return net::http::json_response([&](JsonWriter& out) {
           out.field("match", game.id());
           out.key("tickets").array(game.roster().every_seat(), [&](engine::Seat seat) {
             if (!game.roster()[seat].needs_ticket) return out.value(std::nullopt);
             out.value(tokens.ticket(game.id(), number_of(seat)));
           });
           host::write_hashes(out, game.origin());
         })
      .body;
}

// An id that an unrelated match happens to have is passed over.
void find_or_make(const std::shared_ptr<const Creation>& creation, int attempt) {
  const host::Tokens& tokens = creation->host.door().tokens();
  const std::string id = match_id_for(tokens, fmt::format("{} {}", attempt, creation->receipt.key));
  host::Job job = job_for({}, [creation, &tokens](host::Table& table) {
    if (!creation->receipt.is_in(table.game().roster())) throw Error(code::match_full, "that id is another match's");
    return open_doors(table, tokens);
  });
  job.done = [creation, attempt](host::Match& /*match*/, const host::Job& /*job*/, const host::Answer& answer) {
    const std::string cause = answer.refusal ? answer.refusal->code() : "";
    if (cause == code::match_full) return find_or_make(creation, attempt + 1);
    creation->reply(cause == code::not_found ? creation->refusal : response_to(answer));
  };
  if (creation->plan) job.make = [creation, id] { return std::make_unique<host::Game>(id, *creation->plan); };
  creation->host.submit(id, std::move(job));
}

}  // namespace

void create_match(host::Host& host, const Request& request, const Reply& reply) {
  Order order;
  const auto receipt = read_body(request, "create", [&](content::Fields& fields) { read_order(fields, order); });
  if (!receipt) {
    return host.create(plan_order(host, order),
                       job_for(reply, [&host](host::Table& table) { return open_doors(table, host.door().tokens()); }));
  }
  Creation creation{host, reply, *receipt};
  try {
    creation.plan = plan_order(host, order);
    creation.plan->roster.receipts[receipt->key] = receipt->request;
  } catch (const Error& error) {
    creation.refusal = net::http::error_response(error);
  } catch (const content::InvalidPack& invalid) {
    creation.refusal = refusal_for(invalid);
  }
  find_or_make(std::make_shared<Creation>(std::move(creation)), 0);
}

}  // namespace fray::backend
