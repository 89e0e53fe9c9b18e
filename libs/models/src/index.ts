export { Models } from './models';
