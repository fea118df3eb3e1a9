from aiqg_plus.text.languages import structure

LANGUAGE = structure.Language(
    "zh",
    "chinese",
    letters="\u3400-\u9fff",
    grammar=structure.Grammar(
        stop_words="的 了 是 在 和 与 與 为 為 您 你 我 们 們 这 這 那 也 都 就 吗 嗎 呢 吧 被 把"
    ),
    reversals=structure.Reversals(affirming=r"不(?=[可能会會是支需]) =>", denying=r"(?<!不)(可以|支持|需要) => 不\1"),
    cues=structure.Cues(before_phones="[电電][话話]|手[机機]|致[电電]|[拨撥]打|[热熱][线線]"),
    negators=structure.Negators(
        of_clauses="不 没 沒 未 无 無 并非 並非 否认 否認",
        idioms=r"""[无無][料线線限论論]|未[来來]
            |不(?:[仅僅但过過同错錯断斷久管锈鏽]|超[过過]|[少多低高晚早][于於]|客[气氣]|好意思)
            |[没沒](?:[问問][题題]|关系|關係)""",
        answers="否 无",
        fillers="是 再是 有",
    ),
    padding=structure.Padding(yes="是", no="否"),
    asides=structure.Asides(
        talk="抱歉|对不起|對不起|遗憾|感谢|感謝|谢谢|希望|祝您|理解|建议|建議|联系|聯繫|咨询|帮助|未提及|没有提到"
    ),
    replies=structure.Replies(
        courtesies=r"""[您你]好|(尊敬|亲爱)的…|好的|[当當]然(可以)?|不客[气氣]|[没沒][问問][题題]|很[遗遺]憾
            |(非常|很|十分)?(抱歉|[对對]不起|[谢謝][谢謝]|感[谢謝])([您你给給]……)?|祝[您你]…|很高[兴興]……
            |希望…([帮幫]|有用)…
            |如(果)?([您你])?([还還])?(有|需)…([问問]|需要|[帮幫]助)…|([请請]|[欢歡]迎)[随隨][时時]…"""
    ),
    numbers=structure.Numbers(
        cardinals="""0: 零 〇; 1: 一 壹; 2: 二 两 兩 贰 貳; 3: 三 叁 參; 4: 四 肆; 5: 五 伍; 6: 六 陆 陸;
            7: 七 柒; 8: 八 捌; 9: 九 玖""",
        scales="1: 十 拾; 2: 百 佰; 3: 千 仟",
        dozens="打",
        points="点 點",
    ),
    characters=structure.Characters(
        look_alikes="""十分 万一 萬一 万万 千万不 千万别 千万要 千萬不 千萬別 百分百 百度
            四川 三星 三亚 零售 零件 一些 一起 一定 一般 一样 一直 一切 一下
            一旦 一点 十足 十字 五金 双十一 大陆 大陸 陆续 參加 參考 收拾 队伍""",
        or_more="多 余 餘 几 幾",
        parts_of="分之",
        tenths="成",
        discounts="折",
        halves="半 个半 個半",
        not_units="年级 年級 年代 周边 元素 元旦 成员 成本 成功 成为 成人 打印 打开 折叠 升级 克服",
    ),
    digits=structure.Digits(minus="负 負 零下", ranges="至 到 ~"),
    units=structure.Units(
        currencies="CNY: 元 块钱 元人民币; USD: 美金; HKD: 港币; TWD: 台币 台幣 元新台幣; AUD: 澳元; CAD: 加元",
        measures="""%: 个百分点 個百分點; hour: 个小时 個小時; day: 日; week: 星期 个星期 個星期;
            year: 周年 週年 岁 歲; km: 千米; km²: 平方千米; m²: 平米; ton: 吨 噸;
            business-day: 工作日 个工作日 個工作日 個工作天; bp: 个基点 個基點""",
        periods="""hour: 每小时 每小時; day: 每天 每日 每晚 天 日; week: 每周 每週;
            month: 每月 每个月 每個月 月费 月費 月租 月; year: 每年 年费 年費 年""",
    ),
    date_words=structure.DateWords(
        year_signs="年",
        month_signs="月",
        day_signs="日 号 號",
        hour_signs="点 點 时 時",
        minute_signs="分",
        second_signs="秒",
        around="星期一 星期二 星期三 星期四 星期五 星期六 星期日",
        after_hours="0: 钟 鐘 整; 15: 一刻; 30: 半; 45: 三刻",
        day_parts="0: 上午 早上 早晨 凌晨; 10: 中午; 12: 下午 傍晚; 17: 晚上 今晚 夜里",
    ),
    answers=structure.Answers(labels="答案 | 答", lead_ins="答案(?:是|为|為) | 故选", remarks="正确的", choices="选项"),
)
