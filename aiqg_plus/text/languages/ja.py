from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "ja",
    "japanese",
    letters="\u3041-\u30ff \u3400-\u9fff",
    grammar=structure.Grammar(
        stop_words="の は が を に で と も へ や す ま せ ん し た て い る な か っ あ り お ご だ"
    ),
    reversals=structure.Reversals(affirming=r"ません(?=。) => ます", denying=r"ます(?=。) => ません"),
    cues=structure.Cues(before_phones="携帯|連絡先"),
    negators=structure.Negators(
        trailing="ません ない なかった なし 不可",
        idioms=r"""申し訳(?:あり|ござい)ません|す[みい]ません
            |(?:なければ|なくては)(?:なり|いけ)ません|なければならない
            |かもしれ(?:ません|ない)
            |問題(?:あり|ござい)ません|[少危]ない|不可欠""",
        answers="なし 無し いいえ",
        afterwards=r"(?:[はがも]|では|じゃ)(?:(?:あり|ござい)ません|ない|なかった|なし)|なし",
    ),
    padding=structure.Padding(yes="はい", no="いいえ"),
    asides=structure.Asides(
        talk="申し訳|ご不便|ご迷惑|お詫び|感謝|願って|お祈り|理解|お勧め|おすすめ|ご連絡|お問い合わせ|ご相談|記載(?:が|は|されて)"
    ),
    replies=structure.Replies(
        courtesies=r"""こんにちは|こんばんは|はい|もちろん…|かしこまり…|承知…|残念ながら|すみません
            |\w{0,16}(ありがとう|申し訳|よろしくお願い|お気軽に|お役に立)……|どういたしまして
            |\w{0,6}(ご不明|ご質問|ご参考)……|お問い合わせ(いただき|ください)?|お知らせください"""
    ),
    numbers=structure.Numbers(cardinals="1: 壱; 2: 弐", dozens="ダース"),
    characters=structure.Characters(
        look_alikes="""万が一 万全 千葉 九州 四国 三菱 三重 六本木 百貨 一緒 一部 一般 一番 一度 一時的 一方
            五十嵐 八百屋""",
        parts_of="分の",
        tenths="割",
        not_units="年生 日本",
    ),
    digits=structure.Digits(minus="マイナス", ranges="から 〜"),
    units=structure.Units(
        currencies="$: ドル; pound: ポンド; KRW: ウォン; CNY: 人民元; TWD: 台湾ドル; cent: セント",
        measures="""minute: 分 分間; second: 秒間; day: 日 日間; week: 週; month: ヶ月 ヵ月 カ月 ケ月 箇月;
            year: 年間 歳 才; cm: センチ; business-day: 営業日""",
        periods="hour: 時給; day: 毎日 日額; week: 毎週; month: 毎月 月額 月々; year: 毎年 年額 年会費",
    ),
    date_words=structure.DateWords(
        year_signs="年",
        month_signs="月",
        day_signs="日",
        hour_signs="時",
        minute_signs="分",
        eras="2018: 令和; 1988: 平成; 1925: 昭和",
        after_hours="30: 半",
        day_parts="0: 午前 朝; 10: 昼; 12: 午後 夕方; 17: 夜",
    ),
    answers=structure.Answers(labels="答え | 解答 | 回答", lead_ins="(?:答え|正解)は"),
)
