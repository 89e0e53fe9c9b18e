import { describe, expect, it } from '@jest/globals';
import { splitTerms } from './terms';

describe('splitTerms', () => {
  it('gives every spelling of a name the same terms', () => {
    const terms = ['max', 'retri', 'maxretri'];
    for (const name of ['maxRetries', 'max_retries', 'MAX_RETRIES'])
      expect(splitTerms(name)).toEqual(terms);
  });

  it('splits acronyms from the words around them', () => {
    expect(splitTerms('parseHTTPHeader').slice(0, 3)).toEqual(
      splitTerms('parse HTTP header'),
    );
    expect(splitTerms('URLs')).toEqual(['url']);
  });

  it('stems, and drops stop words', () => {
    expect(splitTerms('How are the sessions signed?')).toEqual(
      splitTerms('session signing'),
    );
  });

  it.each([
    ['再起動', 'サーバーの再起動は毎晩行います。', '請求書は月末に送ります。'],
    ['ｻｰﾊﾞｰ', 'サーバーの再起動は毎晩行います。', '請求書は月末に送ります。'],
    ['为什么登录失败', '用户登录失败'.repeat(30), '每月发送账单'],
    [
      '결제를 언제 재시도하나요?',
      '결제는 세 번까지 재시도합니다.',
      '로그인은 하루 동안 유지됩니다.',
    ],
    ['결제'.normalize('NFD'), '결제는', '로그인은'],
    ['ทำไมชำระเงินไม่สำเร็จ', 'ระบบจะลองชำระเงินใหม่สามครั้ง', 'รหัสผ่านหมดอายุทุกเดือน'],
    ['Ошибки платежей', 'ошибка платежа', 'вход в систему'],
    ['دفع', 'فشل الدَّفع', 'تسجيل الخروج'],
    ['תשלום', 'התשלום נכשל', 'כניסה'],
    ['भुगतान', 'भुगतानों की सूची', 'लॉगिन विफल'],
    ['πληρωμη', 'Η ΠΛΗΡΩΜΉ απέτυχε', 'σύνδεση'],
    ['echec', 'Échec du paiement', 'connexion'],
    ['ｒｅｔｒｙDelayはどこ', 'retry_delay', 'どの timeout'],
  ])('lets %s meet the text about it, and no other', (query, about, other) => {
    const shared = (text) =>
      splitTerms(query).filter((term) => splitTerms(text).includes(term));
    expect(shared(about)).not.toEqual([]);
    expect(shared(other)).toEqual([]);
  });
});
