import { callOverHttp, serve } from '../_shared/edge.ts';
import { createTrackHandler } from './handler.ts';

serve(createTrackHandler(callOverHttp));
