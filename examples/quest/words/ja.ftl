language = 日本語
title = 最後のともしび
begin = はじめる
back = もどる
options = 設定
quit = 終了
yes = はい
no = いいえ
more = ▶

slots = 物語をえらぶ
slot = 物語{ $number }
slot-empty = 新しい物語
slot-damaged = この物語は読めません
slot-summary = { $place }・{ $minutes }分
erase = 消す
erase-ask = この物語を消しますか？
name-ask = あなたの名前は？
name = 名前
letters = アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワンーッャュョダブ
rub-out = 一字消す

music = 音楽
effects = 効果音
full-screen = 全画面
shake = 画面のゆれ
speech = 言語
keys = 操作
keys-prompt = キーを押してください
keys-reset = 元にもどす
key-left = 左
key-right = 右
key-down = 下
key-up = 上
key-use = 攻撃・話す
bag = かばん
pause = ポーズ
resume = つづける
save = セーブ
to-title = タイトルへ
fallen = あなたの火は消えた。
retry = もう一度
leave-ask = セーブしてから終わりますか？
not-saved = できませんでした：{ $why }
worn = 装備
carried = 持ち物
empty = 空き
bag-hint = えらぶと使います。ドラッグで動かせます。
shop = 品物
purse = <coin/> { $coins }

village = エンバーウェル
crypt = 地下墓地
depths = 深層
lair = うつろの玉座

goal-elder = 灯台のそばの長老と話そう。
goal-guard = 番人に墓地を開けてもらおう。
goal-ember = <ember/>種火を取りもどそう。
goal-lantern = <ember/>種火を灯台へ運ぼう。

potion = 薬
    .about = ハートを三つ回復する。
elixir = 霊薬
    .about = ハートが一つ増え、すべて回復する。
sword = 古い剣
    .about = 装備すると、攻撃力が２になる。
silver_sword = 銀の剣
    .about = 装備すると、攻撃力が３になる。
shield = 盾
    .about = 装備すると、受けるダメージが半分になる。
boots = 早足のくつ
    .about = 装備すると、速く歩ける。
key = 鉄のかぎ
    .about = とびらを一つ開ける。
ember = 種火
    .about = あたたかい。家に帰りたがっている。
collar = 幸運の首輪
    .about = 装備すると、拾うコインが二倍になる。

elder = 長老マレン
merchant = トビン
smith = かじ屋のヘイル
guard = 番人オーラ
child = ピップ
cat = シンダー
king = うつろの王
sign = 立て札
hero = { $name }

hero-start = 大灯台の火が消え、夜が来る。矢印キー、スティック、クリックで歩こう。攻撃と会話は<gold>{ $use }</gold>かクリックだ。
elder-hello = { $name }！　<gold>うつろの王</gold>が夜のうちに灯台の<ember/>種火をうばっていった。取りもどしてくれるかい？
    .accept = まかせて。
    .ask = 何者なの？
    .refuse = 今日はちょっと。
elder-lore = 村の最初の領主さ。暗やみがこわくて、谷じゅうのろうそくと一緒にうめてくれと言った。それでも足りなかったのさ。
elder-refuse = では、ここで待つとしよう。どうせ帰り道も見えないしね。
elder-accept = わたしの古い<sword/>剣を持っておいき。墓地は北、番人のオーラがいる。青いほこらが傷をいやしてくれるよ。
elder-wait = 拾ったコインは店とかじ屋で使いなさい。死者には用のないものだからね。
elder-ember = 取りもどしたのかい！　さあ、早く灯台へ！
elder-end = ごらん、燃えている！　{ $name }、この村があるかぎり、窓にはいつもあなたのための明かりがあるよ。
guard-stop = 長老の許しがなければ、だれも通せない。
guard-open = それは長老の剣だな。行くがいい。下のとびらには、それぞれ<key/>かぎがいる。
guard-wait = カタカタ鳴ったら、たたけ。
merchant-hello = 大きな声じゃ言えないが、暗い夜はよく売れるんだ。見ていくかい？
    .shop = 見せて。
    .leave = またあとで。
smith-hello = 鉄では死者をおこらせるだけだ。いるのは<gold>銀</gold>さ。
    .shop = いくら？
    .leave = 鉄でいい。
child-hello = シンダーが光を追って墓地に入っちゃった！　オレンジ色で、ぜんぜん反省しないねこなの。
child-thanks = 帰ってきたよ！　この<collar/>首輪をあげる。あの子はきらいだけど、幸運のお守りなんだ。
child-happy = シンダーがありがとうって。ほんとは言ってないけど。
cat-found = ニャ。ねこはあなたをながめると、階段のほうへ歩いていった。
sign-village = 北：墓地　東：草原　スライムにえさをやらないこと。
sign-crypt = 仕えし者ら、ここに眠る。かぎは南東の者が持つ。
sign-depths = 引き返せ。さもなくば、かぎのある東をまわれ。
hero-found = <gold>{ $item }</gold>を見つけた！
hero-coins = <coin/><gold>{ $coins }</gold>を見つけた！
hero-full = かばんがいっぱいだ。
hero-locked = 開かない。どこかに<key/>かぎがあるはずだ。
hero-rested = ほこらが静かに鳴っている。元気になり、物語が<gold>セーブ</gold>された。
hero-lantern = 石のように冷たい。
hero-ember = <ember/>種火だ！　暗やみをぬけて、村へと引っぱられていく。
king-hello = また一人、わが光をうばいに来たか。ここはとても<gold>暗い</gold>のだ、{ $name }。残って、思い知れ。

credits =
    <gold>{ $name }</gold>は光を村へ持ち帰った。

    「最後のともしび」は、Flipstageでできることを示すために作られました。

    マップはLDtk、キャラクターはAseprite、言葉はFluentのファイルです。

    文字は、M+ Fonts Project AuthorsによるM PLUS 1です。

    スライムは、ロードすれば元どおりになります。

    <gold>遊んでくれて、ありがとう。</gold>
