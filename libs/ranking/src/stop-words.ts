/** English words that say nothing about a subject. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `about after also am an and any are as at be because been before being
  between both but by can could did do does doesn doing don during each for
  from had has have having he her here his how if in into is isn it its just me
  might more most must my no nor not of on only or other our rather she should
  so some such than that the their them then there these they this those
  through to too us versus very via was we were what when where whether which
  while who whom whose why will with within without would you your`.split(
    /\s+/,
  ),
);
