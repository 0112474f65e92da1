import { deflateRawSync } from 'node:zlib';
import type { Packed } from './client/data.js';

export const pack = <Value>(value: Value): Packed<Value> =>
  deflateRawSync(JSON.stringify(value)).toString('base64');
