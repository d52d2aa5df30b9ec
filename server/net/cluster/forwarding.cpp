#include "fray/net/cluster/forwarding.hpp"

#include <utility>

#include <fmt/core.h>

#include "fray/host/cluster/owner_search.hpp"

namespace fray::net {
namespace {

using host::cluster::Channel;
using host::cluster::Cluster;
using host::cluster::FieldReader;
using host::cluster::FieldWriter;
using host::cluster::OwnerSearch;
using host::cluster::Signal;
using http::Reply;
using http::Request;
using http::Response;

void write_fields(FieldWriter& out, const http::Fields& fields) {
  out.number(std::ssize(fields));
  for (const auto& [name, value] : fields) out.text(name).text(value);
}

http::Fields read_fields(FieldReader& in) {
  http::Fields fields;
  for (std::int64_t left = in.number(); left > 0; --left) fields.insert(std::pair{in.text(), in.text()});
  return fields;
}

std::string body_of(const Request& request) {
  FieldWriter out;
  write_fields(out.text(request.method).text(request.path), request.query);
  write_fields(out, request.headers);
  return out.text(request.body).text(request.address).body();
}

Request read_request(FieldReader& in, host::Loop& loop) {
  return {in.text(), in.text(), read_fields(in), read_fields(in), in.text(), {}, in.text(), &loop, true};
}

std::string body_of(const Response& response) {
  FieldWriter out;
  write_fields(out.number(response.status).text(response.body).text(response.content_type), response.headers);
  write(out, response.redirect.get());
  return out.body();
}

Response read_response(FieldReader& in) {
  return {static_cast<int>(in.number()), in.text(), in.text(), read_fields(in), read_redirect(in)};
}

// One request to one node. If it could not be sent, its response has a redirect that names no node.
class Call final : public Channel::Listener {
 public:
  static void make(Cluster& cluster, const store::Node& node, const Request& request, Reply reply) {
    const auto call = std::make_shared<Call>(std::move(reply));
    call->channel_ = cluster.open(node.address, call);
    call->channel_.ask(Signal::call, body_of(request));
    cluster.count_relayed();
  }

  explicit Call(Reply reply) : reply_(std::move(reply)) {}

 private:
  void hear(const host::cluster::Frame& frame) override {
    if (frame.signal != Signal::answer) return;
    channel_.close();
    FieldReader in(frame.body);
    reply_(read_response(in));
  }

  void lose(std::int64_t /*channel*/, bool was_sent) override {
    Response response = http::error_response(
        {protocol::code::unavailable, fmt::format("the node at {} did not answer; send it again", channel_.address)});
    if (!was_sent) response.redirect = std::make_shared<const host::Redirect>();
    reply_(std::move(response));
  }

  Reply reply_;
  Channel channel_;
};

struct ForwardedRequest : std::enable_shared_from_this<ForwardedRequest> {
  ForwardedRequest(Cluster& own_cluster, const http::Router& own_router, Request asked, Reply final_reply)
      : cluster(own_cluster), router(own_router), request(std::move(asked)), reply(std::move(final_reply)) {}

  void ask_here() {
    router.route(request, [self = shared_from_this()](Response response) {
      self->request.loop->post([self, response = std::move(response)]() mutable { self->take(std::move(response)); });
    });
  }

  void take(Response response) {
    const host::Time now = request.loop->now();
    const OwnerSearch::Next next = response.redirect ? search.after(response.redirect->node, cluster.membership(), now)
                                                     : OwnerSearch::Next::give_up;
    const auto self = shared_from_this();
    if (next == OwnerSearch::Next::give_up) return reply(std::move(response));
    if (next == OwnerSearch::Next::wait) return request.loop->at(now + search.pause(), [self] { self->ask_here(); });
    Call::make(cluster, response.redirect->node, request, [self](Response theirs) { self->take(std::move(theirs)); });
  }

  Cluster& cluster;
  const http::Router& router;
  Request request;
  Reply reply;
  OwnerSearch search;
};

struct Broadcast {
  Cluster& cluster;
  Request request;
  Merge merge;
  Reply reply;
  std::vector<store::Node> nodes;
};

void ask_next_node(const std::shared_ptr<Broadcast>& broadcast, Response so_far) {
  // A redirect would start the broadcast again.
  so_far.redirect = nullptr;
  if (broadcast->nodes.empty()) return broadcast->reply(std::move(so_far));
  const store::Node node = broadcast->nodes.back();
  broadcast->nodes.pop_back();
  Call::make(broadcast->cluster, node, broadcast->request, [broadcast, so_far](const Response& next) {
    // The first failure is the answer, but the nodes after it are still told.
    if (so_far.status != 200) return ask_next_node(broadcast, so_far);
    ask_next_node(broadcast, next.status == 200 ? broadcast->merge(so_far, next) : next);
  });
}

}  // namespace

void route_in_cluster(Cluster& cluster, const http::Router& router, Request request, Reply reply) {
  std::make_shared<ForwardedRequest>(cluster, router, std::move(request), std::move(reply))->ask_here();
}

host::cluster::CallHandler serve_forwarded(const http::Router& router) {
  return [&router](host::Loop& loop, FieldReader& in, const std::function<void(std::string)>& answer) {
    router.route(read_request(in, loop), [answer](const Response& response) { answer(body_of(response)); });
  };
}

http::Handler on_every_node(Cluster* cluster, http::Handler handler, Merge merge) {
  if (cluster == nullptr) return handler;
  return [cluster, handler = std::move(handler), merge = std::move(merge)](const Request& request, const Reply& reply) {
    if (request.is_forwarded) return handler(request, reply);
    const auto broadcast =
        std::make_shared<Broadcast>(Broadcast{*cluster, request, merge, reply, cluster->membership().others()});
    handler(request, [broadcast](const Response& own) {
      if (own.status != 200) broadcast->nodes.clear();
      broadcast->request.loop->post([broadcast, own] { ask_next_node(broadcast, own); });
    });
  };
}

}  // namespace fray::net
