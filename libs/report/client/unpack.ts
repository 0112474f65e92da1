import { inflateSync, strFromU8, strToU8 } from 'fflate';
import type { Packed } from './data.js';

export const unpack = <Value>(packed: Packed<Value>): Value =>
  JSON.parse(strFromU8(inflateSync(strToU8(atob(packed), true)))) as Value;
