// The fast engine for embedded playgrounds. packed.ts loads it when a worker asks.

import { handOver } from "./loading";

handOver(PACKED.engine);
