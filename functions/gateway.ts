// Answers API Gateway's events with a Hono app. Node's own Request and Response take longer to load than Node takes
// to start, so, like Hono's adapter for Node, this gives the app only as much of each as it uses.
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import type { Context, Hono } from 'hono';

type HeaderList = Map<string, string> | Record<string, string>;

const utf8 = new TextDecoder();

class PlainResponse {
  readonly content: string | Uint8Array;
  readonly status: number;
  readonly headers: Map<string, string>;

  constructor(body: string | Uint8Array | null, { status, headers }: { status: number; headers: HeaderList }) {
    this.content = body ?? '';
    this.status = status;
    this.headers = new Map(headers instanceof Map ? headers : Object.entries(headers));
  }
}

/** The app's `readBody`. */
export async function readEventBody({ env }: Context<{ Bindings: APIGatewayProxyEventV2 }>): Promise<Uint8Array> {
  return Buffer.from(env.body ?? '', env.isBase64Encoded ? 'base64' : 'utf8');
}

export function gatewayHandler(
  app: Hono,
): (event: APIGatewayProxyEventV2) => Promise<APIGatewayProxyStructuredResultV2> {
  // Node 24 loads its own Response even to redefine it.
  Reflect.deleteProperty(globalThis, 'Response');
  Object.assign(globalThis, { Response: PlainResponse });
  return async (event) => {
    // An HTTP API passes the path decoded, so a term such as #happy or 100% would be read as URL syntax.
    const path = event.rawPath.replace(/[#?]|%(?![\da-f]{2})/gi, encodeURIComponent);
    const url = `https://polarlex${path}?${event.rawQueryString}`;
    const request = { method: event.requestContext.http.method, url } as Request;
    const { status, headers, content } = (await app.fetch(request, event)) as unknown as PlainResponse;
    const text = typeof content === 'string' ? content : utf8.decode(content);
    return { statusCode: status, headers: Object.fromEntries(headers), body: text };
  };
}
